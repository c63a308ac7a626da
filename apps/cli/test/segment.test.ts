import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy, writeNetpbm, writeNpy } from '@trefoil/formats';
import { segmentImage } from '@trefoil/segmentation-tree';
import { describe, expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { readImage } from '../dist/image/read.js';
import { expectRefusal, folder, jsonHere, save, trefoilHere } from './trefoil.js';

const picture = async (name) => (await readImage(join(folder, name))).image;
const netpbm = (name, format, data, rest) =>
  save(
    name,
    writeNetpbm(
      { data, width: 4, height: 1, channels: data.length / 4, ...rest },
      { format, maxval: rest?.maxval },
    ),
  );
const row = netpbm('row.pgm', 'pgm', Uint8Array.of(10, 12, 100, 104));

test('gives the levels and the forest on every backend, and writes labels', async () => {
  expect(
    await jsonHere(`segment ${row} --regions 2 -o labels.npy --backend ${hasWebgpu ? 'all' : 'wasm'}`),
  ).toMatchObject({
    segmentCounts: [1, 2],
    regions: 2,
    forestWeight: 94,
  });
  expect(readNpy(readFileSync(join(folder, 'labels.npy')))).toMatchObject({
    shape: [1, 4],
    data: Uint32Array.of(0, 0, 1, 1),
  });
});

test.each([
  ['', 4],
  [' --level 0', 1],
  [' --threshold 2', 3],
  [' --threshold 2 --min-size 2', 2],
  [' --min-size 3', 1],
])('segment%s gives %i regions', async (flags, regions) => {
  expect(await jsonHere(`segment ${row}${flags}`)).toMatchObject({ regions });
});

test.each([
  [row, 'mean.png', '', [11, 11, 102, 102]],
  [row, 'mean.ppm', '', [11, 11, 102, 102].flatMap((grey) => [grey, grey, grey])],
  [row, 'lines.png', ' --style boundaries', [10, 10, 10, 255, 255, 0, 100, 100, 100, 104, 104, 104]],
  [row, 'lines.pgm', ' --style boundaries', [10, 255, 100, 104]],
  [
    netpbm('ten.pgm', 'pgm', Uint16Array.of(0, 0, 1023, 1023), { maxval: 1023 }),
    'wide.png',
    '',
    [0, 0, 65535, 65535],
  ],
  [
    save('unit.npy', writeNpy(Float32Array.of(0.2, 0.2, 1, 1), { shape: [1, 4] })),
    'unit.png',
    '',
    [51, 51, 255, 255],
  ],
  [
    netpbm('alpha.pam', 'pam', Uint8Array.of(9, 0, 20, 10, 200, 255, 200, 255), { alpha: true }),
    'alpha.png',
    '',
    [20, 5, 20, 5, 200, 255, 200, 255],
  ],
  ['ten.pgm', 'same.pgm', '', [0, 0, 1023, 1023]],
  [netpbm('bits.pbm', 'pbm', Uint8Array.of(0, 0, 1, 1), { maxval: 1 }), 'two.pbm', '', [0, 0, 1, 1]],
  [
    save('hdr.npy', writeNpy(Float32Array.of(1, 1, 1, 1, 5, 1, 5, 1), { shape: [1, 4, 2] })),
    'hdr.png',
    ' --alpha',
    [51, 255, 51, 255, 255, 255, 255, 255],
  ],
])('paints %s as %s', async (input, output, flags, samples) => {
  await jsonHere(`segment ${input} --regions 2 -o ${output}${flags}`);
  expect([...(await picture(output)).data]).toEqual(samples);
});

test('gives each of 40,000 regions a colour of its own', async () => {
  const input = save('many.npy', writeNpy(new Uint8Array(40_000), { shape: [200, 200] }));
  await jsonHere(`segment ${input} --regions 40000 --style distinct -o distinct.png`);
  const { data } = await picture('distinct.png');
  expect(
    new Set(Array.from({ length: 40_000 }, (_, i) => String(data.subarray(3 * i, 3 * i + 3)))).size,
  ).toBe(40_000);
});

test('says when one huge float hides the rest', async () => {
  const input = save('marked.npy', writeNpy(Float32Array.of(100, 120, 100, 1e9), { shape: [2, 2] }));
  expect((await trefoilHere(`segment ${input}`)).stderr).toMatch(
    /steps of 64, which makes 2 unequal neighbours equal/,
  );
});

test('the sample writes its levels only with -o', async () => {
  await jsonHere(`run segmentationTreeThrust --file=${row} --backend wasm`);
  expect(existsSync(join(folder, 'level_0.ppm'))).toBe(false);
  await jsonHere(`run segmentationTreeThrust -file ${row} -o some/levels --backend wasm`);
  expect(readdirSync(join(folder, 'some', 'levels'))).toEqual(['level_0.ppm', 'level_1.ppm']);
});

test.each([
  [`segment ${row} --regions 5`, /regions is 5.*1 to 4/],
  [`segment ${row} --regions 3 --min-size 2`, /at most 2/],
  [`segment ${row} --level 2`, /level is 2.*0 to 1/],
  [`segment ${row} --level 0 --min-size 2`, /cannot be used with/],
  [`segment ${row} --regions 2 --threshold 1`, /cannot be used with/],
  [`segment ${row} --connectivity 6`, /4 or 8/],
  [`segment ${row} --style mean -o x.npy`, /gets the labels/],
  [`segment ${row} --style distinct -o x.pgm`, /cannot hold 3 channels/],
  ['run segmentationTreeThrust --file=none.ppm', /none.ppm: there is no such file/],
  [`run segmentationTreeThrust --file=${row} -o ${row} --backend wasm`, /it is a file, not a folder/],
])('%s is refused in one line', expectRefusal);

describe.skipIf(!hasData).each([4, 8])('chelsea.png with %i neighbours', (connectivity) => {
  test("has SciPy's forest, and no speck among twelve regions", async () => {
    const path = join(dataFolder, 'images', 'photos', 'chelsea.png');
    const golden = JSON.parse(readFileSync(join(dataFolder, 'golden', 'index.json'), 'utf8')).mst.find(
      ({ neighbours }) => neighbours === connectivity,
    );
    const { forestWeight } = await jsonHere(['segment', path, `--connectivity=${connectivity}`]);
    expect(Math.abs(forestWeight / golden.totalWeight - 1)).toBeLessThan(golden.treeEdges * 2 ** -52);

    const tree = await segmentImage((await readImage(path)).image, { connectivity });
    expect(tree.forest.weights.reduce((sum, weight) => sum + Math.round(weight ** 2), 0)).toBe(
      golden.sumOfSquaredWeights,
    );
    for (const [threshold, count] of Object.entries(golden.regionsJoiningEdgesUpTo))
      expect(tree.cut({ threshold: Number(threshold) }).count).toBe(count);
    const sizes = new Uint32Array(12);
    for (const label of tree.cut({ regions: 12 }).labels) sizes[label]++;
    expect(Math.min(...sizes)).toBeGreaterThan(golden.pixels / 100);
  });
});
