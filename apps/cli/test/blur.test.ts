import { spawnSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { readNpy } from '@trefoil/formats';
import { expect, test } from 'vitest';
import { hasWebgpu } from '../../../test-support/backends.js';
import { parseNumbers } from '../dist/compute/options.js';
import { checkWritable, replaceFile } from '../dist/files/replace-file.js';
import { readImage } from '../dist/image/read.js';
import { writeImage } from '../dist/image/write.js';
import { bin, expectRefusal, folder, json, jsonHere, save, trefoilHere } from './trefoil.js';

const at = (name) => join(folder, name);
const samplesIn = async (name) => [...(await readImage(at(name))).image.data];

save('ramp.pgm', 'P2\n4 2\n1023\n0 1 4 9\n1023 0 0 100\n');

test('convolve takes negative and fraction taps, and leaves the other axis alone', async () => {
  expect(
    await jsonHere('convolve ramp.pgm --kernel-x -1,0,1/2 --border constant --output-type f32 -o edges.npy'),
  ).toMatchObject({
    backend: expect.any(String),
    width: 4,
    height: 2,
    channels: 1,
  });
  expect(readNpy(readFileSync(at('edges.npy')))).toMatchObject({
    shape: [2, 4],
    data: Float32Array.of(-1, -4, -8.5, 2, 0, 511.5, -100, 0),
  });
});

test('a maxval is rescaled for PNG before filtering, so the result is rounded once', async () => {
  const { status, stderr } = await trefoilHere('convolve ramp.pgm --kernel-y 1/4 -o ramp.png');
  expect([status, stderr]).toEqual([0, 'trefoil: ramp.png: rescaled the samples from 0..1023 to 0..65535\n']);
  expect(await samplesIn('ramp.png')).toEqual([0, 16, 64, 144, 16384, 0, 0, 1602]);
  expect(await jsonHere('info ramp.png')).toMatchObject({ format: 'png', shape: [2, 4], dtype: 'uint16' });
});

test.skipIf(!hasWebgpu)(
  'blur replaces its input on all backends, and transparent pixels leave no fringe',
  async () => {
    const data = Uint8Array.of(200, 0, 0, 255, 0, 255, 0, 0);
    await writeImage(at('logo.png'), { data, width: 2, height: 1, channels: 4, alpha: true });
    expect(json('blur logo.png --sigma 1 --radius 1 --backend all -o logo.png')).toMatchObject({
      agree: true,
      channels: 4,
    });
    // The outer tap is 1 / (2 + √e).
    expect(await samplesIn('logo.png')).toEqual([200, 0, 0, 185, 200, 0, 0, 70]);
  },
);

test.each([
  ['blur missing.png --sigma 1 -o nowhere/a.png', /nowhere\/a\.png: .*folder does not exist/],
  ['blur ramp.pgm --sigma 1 -o a.jpg', /a\.jpg: .*--output-type u8/],
  ['blur ramp.pgm --sigma 1 --max-pixels 7 -o a.png', /ramp\.pgm: .*4 × 2 pixels.*--max-pixels/],
  ['convolve ramp.pgm -o a.png', /--kernel-x/],
])('%s is refused in one line', expectRefusal);

test('taps are whole numbers, decimals or fractions, and nothing else', () => {
  expect(parseNumbers('-1, .5,+1/16,2e-1,-3/1.5')).toEqual([-1, 0.5, 0.0625, 0.2, -2]);
  for (const text of ['', '1,,2', '1,', '1/0', '1/2/3', '0x10', '1 2', 'NaN']) {
    expect(() => parseNumbers(text), text).toThrow(/not a finite number/);
  }
});

test.skipIf(process.platform === 'win32')(
  'a write that fails midway leaves the old file, and no other',
  () => {
    const old = `P5 100 100 255\n${'ab'.repeat(5000)}`;
    save('old.pgm', old);
    const before = readdirSync(folder);
    const command = [process.execPath, bin, ...'blur old.pgm --sigma 1 -o old.pgm'.split(' ')];
    const { status, stdout, stderr } = spawnSync('sh', ['-c', 'ulimit -f 2 && exec "$@"', 'sh', ...command], {
      cwd: folder,
      encoding: 'utf8',
    });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toMatch(/^trefoil: old\.pgm: cannot be written: .+\n$/);
    expect(readFileSync(at('old.pgm'), 'latin1')).toBe(old);
    expect(readdirSync(folder)).toEqual(before);
  },
);

test.skipIf(process.platform === 'win32')('a replaced file keeps its permissions and its links', async () => {
  chmodSync(at(save('private.npy', 'old')), 0o600);
  symlinkSync('private.npy', at('link.npy'));
  await replaceFile(at('link.npy'), Buffer.from('new'));
  expect(lstatSync(at('link.npy')).isSymbolicLink()).toBe(true);
  expect(readFileSync(at('private.npy'), 'utf8')).toBe('new');
  expect(statSync(at('private.npy')).mode & 0o777).toBe(0o600);
  await expect(checkWritable(folder)).rejects.toThrow(/is a folder/);
});
