import type { Failure } from '@trefoil/oracle';
import { type Cut, type CutOptions, type SegmentationTree, segmentImage } from '@trefoil/segmentation-tree';
import { judgeTree, trueImageGraph } from '@trefoil/segmentation-tree/oracle';
import * as reference from '@trefoil/segmentation-tree/reference';
import { type Row, refuseWrong, type Suite, timeContenders } from '../measurement.js';
import { createCutJudges, FEW_REGIONS } from './cuts.js';
import { hardImages, hasPhoto, judgeSame, NO_PHOTO, photo, type Rgb } from './images.js';
import { peakMemory } from './peak.js';

const WASM = { backend: 'wasm', workers: 1 } as const;
/** The peers take most of a second. */
const MAX_SAMPLES = 9;
const MAX_CUT_SAMPLES = 5;
const PHOTO_CUTS = [FEW_REGIONS, { regions: 5000 }, { threshold: 10 }, { minSize: 100 }];

/** What one would write by hand: weight and edge packed into one number, a native sort, and union-find. Gives the squared weights' sum. */
function plainKruskal({ data, width, height }: Rgb): number {
  const count = width * height;
  const keyOf = (a: number, b: number): number =>
    (data[3 * a] - data[3 * b]) ** 2 +
    (data[3 * a + 1] - data[3 * b + 1]) ** 2 +
    (data[3 * a + 2] - data[3 * b + 2]) ** 2;
  const edges = new Float64Array(2 * count - width - height);
  for (let pixel = 0, i = 0; pixel < count; pixel++) {
    if ((pixel + 1) % width > 0) edges[i++] = keyOf(pixel, pixel + 1) * 2 ** 30 + 2 * pixel;
    if (pixel + width < count) edges[i++] = keyOf(pixel, pixel + width) * 2 ** 30 + 2 * pixel + 1;
  }
  edges.sort();
  const parents = new Uint32Array(count);
  for (let pixel = 0; pixel < count; pixel++) parents[pixel] = pixel;
  const rootOf = (pixel: number): number => {
    let root = pixel;
    for (; parents[root] !== root; root = parents[root]) parents[root] = parents[parents[root]];
    return root;
  };
  let total = 0;
  for (let i = 0; i < edges.length; i++) {
    const key = Math.floor(edges[i] / 2 ** 30);
    const edge = edges[i] - key * 2 ** 30;
    const a = rootOf(edge >> 1);
    const b = rootOf((edge >> 1) + (edge & 1 ? width : 1));
    if (a === b) continue;
    parents[Math.max(a, b)] = Math.min(a, b);
    total += key;
  }
  return total;
}

/** A tree with each cut, in turns with the tree alone. */
async function cutRows(
  name: string,
  image: Rgb,
  right: SegmentationTree,
  cuts: CutOptions[],
  samples: number,
): Promise<Row[]> {
  const judgeOf = createCutJudges(right.forest);
  const [alone, ...timings] = await timeContenders<SegmentationTree | Cut>(
    [
      { name: 'the tree alone', run: () => segmentImage(image, WASM), judge: judgeSame(right) },
      ...cuts.map((options) => ({
        name: 'wasm',
        run: async () => (await segmentImage(image, WASM)).cut(options),
        judge: judgeOf(options),
      })),
    ],
    Math.min(samples, MAX_CUT_SAMPLES),
    2,
  );
  return timings.map((ours, i) => ({
    job: `${name}, tree with a cut at ${Object.entries(cuts[i]).flat().join(' ')}`,
    ours,
    peer: alone,
    target: 1 / 2.5,
  }));
}

export const segmentationOnWasm: Suite = {
  name: 'segmentation-tree-wasm',
  async run({ samples: wanted, skip, progress }): Promise<Row[]> {
    if (!hasPhoto) skip(NO_PHOTO);
    const samples = Math.min(wanted, MAX_SAMPLES);
    const image = photo(1024, 1024);
    const right = reference.segmentImage(image);
    refuseWrong('reference', judgeTree(trueImageGraph(image), right));
    const total = right.forest.weights.reduce((sum, weight) => sum + Math.round(weight ** 2), 0);
    const judgeTotal = (got: number): Failure[] =>
      got === total ? [] : [{ message: `its forest weighs ${got}` }];
    const judge = judgeSame(right);

    // The peers run first: once WASM memory has grown, V8 runs their loops slower.
    const [kruskal] = await timeContenders(
      [{ name: 'JS Kruskal', run: () => plainKruskal(image), judge: judgeTotal }],
      samples,
      1,
    );
    const [plain] = await timeContenders(
      [{ name: 'reference', run: () => reference.segmentImage(image), judge }],
      samples,
      1,
    );
    const run = (own: Rgb) => (): Promise<SegmentationTree> => segmentImage(own, WASM);
    const [ours] = await timeContenders([{ name: 'wasm', run: run(image), judge }], samples);
    const rows: Row[] = [
      { job: 'photo, 1024² RGB', ours, peer: kruskal, target: 8, notes: peakMemory('wasm') },
      { job: 'photo, 1024² RGB', ours, peer: plain, target: 2, notes: peakMemory('reference') },
      ...(await cutRows('photo', image, right, PHOTO_CUTS, samples)),
    ];
    for (const [job, hard] of hardImages(image)) {
      progress(job);
      const hardTree = reference.segmentImage(hard);
      const [own] = await timeContenders(
        [{ name: 'wasm', run: run(hard), judge: judgeSame(hardTree) }],
        samples,
        1,
      );
      rows.push({ job, ours: own, peer: { ...ours, name: 'the photo' }, target: 0.334 });
      if (job === 'flat') rows.push(...(await cutRows(job, hard, hardTree, [FEW_REGIONS], samples)));
    }
    return rows;
  },
};
