// The CUDA sample's own program.
import { BACKENDS, type Image, layoutOf, type Sample } from '@trefoil/core';
import { checkChoice, timeCalls } from '@trefoil/core/internal';
import { segmentImage } from '../index.js';
import { judgeTree } from '../oracle/judge.js';
import { trueImageGraph } from '../oracle/truth.js';
import type { SegmentationTree } from '../types.js';
import { createImage } from './input.js';
import { levelFiles } from './pictures.js';
import { workloads } from './workloads.js';

const BUDGET_MS = 500;

/** The start of the words' SHA-256. */
async function hashOf(words: Uint32Array): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', words as Uint32Array<ArrayBuffer>);
  return new DataView(digest).getBigUint64(0).toString(16).padStart(16, '0');
}

async function summarise(
  tree: SegmentationTree,
): Promise<{ segmentCounts: readonly number[]; hashes: string[]; forestHash: string; forestWeight: number }> {
  const { segmentCounts, forest, forestWeight } = tree;
  const hashes: string[] = [];
  for (const level of segmentCounts.keys()) hashes.push(await hashOf(tree.labels(level)));
  return { segmentCounts, hashes, forestHash: await hashOf(forest.edges), forestWeight };
}

export const sample: Sample = {
  name: 'segmentationTreeThrust',
  summary: "Builds an image's segmentation tree, a level for each round of Borůvka's algorithm",
  flags: [{ name: 'file', kind: 'image', description: 'the image (default: a generated one)' }],
  examples: ['--backend webgpu', '--file=photo.png -o levels'],
  workloads,
  files: 'level_NN.ppm, a picture of each level',

  prepare(flags = {}) {
    for (const name of Object.keys(flags)) checkChoice('a flag', name, ['file']);
    const image = (flags.file as Image | undefined) ?? createImage();
    const { width, height } = layoutOf(image);
    let firstRight: string | undefined;
    // Judging takes longer than building, so a result is judged once.
    const faults = new Map<string, string[]>();
    return {
      heading: `${width} × ${height} pixels${flags.file ? '' : ', generated'}`,
      async run(backend, { device, onProgress } = {}) {
        checkChoice('backend', backend, BACKENDS);
        const build = (): Promise<SegmentationTree> => segmentImage(image, { backend, device });
        const { result: tree, ms } = await timeCalls(build, BUDGET_MS);

        onProgress?.(`checking the tree of ${backend}`);
        const result = await summarise(tree);
        const key = JSON.stringify(result);
        const own = faults.get(key) ?? judgeTree(trueImageGraph(image), tree).map(({ message }) => message);
        // The contract allows any of equal edges in the forest, but backends must take the same.
        if (own.length === 0) firstRight ??= key;
        if (own.length === 0 && key !== firstRight) own.push("its forest differs from an earlier backend's");
        faults.set(key, own);
        const lines = result.segmentCounts.map(
          (count, level) =>
            `level ${level}: ${count} segment${count === 1 ? '' : 's'}, labels ${result.hashes[level]}`,
        );
        const verdict =
          own.length === 0 ? 'every round right, and the forest minimal' : `wrong: ${own.join('; ')}`;
        lines.push(
          `${ms.toFixed(2)} ms from pixels to tree; forest weight ${result.forestWeight.toFixed(3)}; ${verdict}`,
        );
        return { passed: own.length === 0, ms, result, lines, files: () => levelFiles(image, tree) };
      },
    };
  },
};
