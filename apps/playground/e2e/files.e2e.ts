// The visitor's own files, good and bad.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { gaussianBlur } from '@trefoil/convolution';
import { readNpy, writeNetpbm, writeNpy } from '@trefoil/formats';
import sharp from 'sharp';
import { afterAll, expect, test } from 'vitest';
import {
  BANNER,
  download,
  finished,
  load,
  MATRIX,
  PHOTO,
  PIXELS,
  photoAs,
  pixelsOf,
  refusal,
  verdicts,
  visit,
} from './visitor.js';

const open = visit('plain', { hasWebgpu: false });
const COMMAND = createRequire(import.meta.url).resolve('@trefoil/cli/bin/trefoil.js');

const folder = mkdtempSync(join(tmpdir(), 'trefoil-playground-'));
afterAll(() => rmSync(folder, { recursive: true }));

function commandSays(
  command: string,
  name: string,
  content: string | Uint8Array,
  ...flags: string[]
): string {
  writeFileSync(join(folder, name), content);
  const { status, stderr } = spawnSync(process.execPath, [COMMAND, command, name, ...flags], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(status).toBe(2);
  return stderr.trim().split('\n').at(-1)?.replace('trefoil: ', '') ?? '';
}

test('a dropped photo is blurred as the library blurs it, and its name stays text', async () => {
  const page = await open('convolution');
  await load(page, '<img src=x>.png', await photoAs('png'));
  expect(await page.locator('img[src=x]').count()).toBe(0);
  await page.getByLabel('mirror', { exact: true }).check();
  await finished(page, 'Gaussian blur');
  const { name, bytes } = await download(page, 'Download PNG');
  const { data } = await gaussianBlur(
    { ...PHOTO, data: PIXELS },
    { sigma: 4, border: 'mirror', backend: 'wasm' },
  );
  expect(name).toMatch(/-blurred\.png$/);
  expect(await pixelsOf(bytes)).toEqual([...data]);
});

test('each kind of image opens, down to one pixel', async () => {
  const page = await open('segmentation');
  const files = {
    'a.jpg': await photoAs('jpeg'),
    'a.webp': await photoAs('webp'),
    'a.npy': writeNpy(Float32Array.from(PIXELS), { shape: [30, 40, 3] }),
    'dot.pgm': 'P2 1 1 15 7\n',
  };
  for (const [name, content] of Object.entries(files)) {
    await load(page, name, content);
    expect(await (await finished(page, 'Regions')).innerText()).toContain(
      name === 'dot.pgm' ? '1 × 1' : '40 × 30',
    );
  }
  expect(await verdicts(page)).toEqual(['✓ Pass', '✓ Pass', 'Not available']);
});

test('a large photo is scaled down, unless more is asked for', async () => {
  const page = await open('convolution');
  await load(
    page,
    'large.png',
    await sharp(PIXELS, { raw: PHOTO }).resize(1600, 1200, { kernel: 'nearest' }).png().toBuffer(),
  );
  await page.getByText('1154 × 866 · scaled down from 1600 × 1200').waitFor();
  await page.getByLabel('Scale down to').selectOption({ label: '4 megapixels' });
  await expect.poll(() => page.getByRole('img', { name: 'After' }).getAttribute('width')).toBe('1600');
});

test('the regions of a chosen photo can be downloaded, as a picture and as labels', async () => {
  const page = await open('segmentation');
  const buffer = Buffer.from(writeNetpbm({ ...PHOTO, data: PIXELS }));
  await page.getByLabel('Choose a photo').setInputFiles({ name: 'quarters.ppm', mimeType: '', buffer });
  await page.getByText('quarters.ppm').waitFor();
  await page.getByLabel('Number of regions').fill('3');
  await page.getByText('4 regions', { exact: true }).waitFor();
  expect(await pixelsOf((await download(page, 'Download PNG')).bytes)).toEqual([...PIXELS]);
  const { name, bytes } = await download(page, 'Download labels');
  const { shape, data } = readNpy(bytes);
  expect([name, shape]).toEqual(['quarters-labels.npy', [30, 40]]);
  expect([0, 39, 1160, 1199].map((corner) => data[corner])).toEqual([0, 1, 2, 3]);
});

test('a dropped matrix is solved, and one that cannot be is not called solved', async () => {
  const page = await open('conjugate-gradient');
  await load(page, 'small.mtx.gz', gzipSync(MATRIX));
  const solved = await (await finished(page, 'Convergence')).innerText();
  expect(solved).toMatch(/2 unknowns · 4 nonzeros.*None converged\s+2\s.*The solution x, in rows of 2/s);

  await load(page, 'indefinite.mtx', `${BANNER}2 2 2\n1 1 1\n2 2 -1\n`);
  expect(await (await finished(page, 'Convergence')).innerText()).toMatch(
    /not positive definite.*no solution/s,
  );
  expect(await verdicts(page)).toEqual(['Not converged', 'Not converged', 'Not available']);
});

test("a bad image gets the command's message, and the last picture stays", async () => {
  const page = await open('convolution');
  await load(page, 'good.png', await photoAs('png'));
  const files = {
    'empty.png': '',
    'paper.png': '%PDF-1.7',
    'notes.jpg': 'not a picture',
    'short.ppm': 'P6 4 4 255\nabc',
    'list.npy': writeNpy(PIXELS),
    'cut.jpg': (await photoAs('jpeg')).subarray(0, -20),
    'cut.png': (await photoAs('png')).subarray(0, 60),
  };
  for (const [name, content] of Object.entries(files)) {
    // The command adds its own decoder's words in brackets.
    const message = commandSays('blur', name, content, '--sigma=1', '-o', 'out.png').replace(
      /(unsupported kind) \(.*/,
      '$1',
    );
    expect(await refusal(page, name, content)).toBe(message);
  }
  expect(await page.locator('bdi').innerText()).toBe('good.png');
});

test("a bad matrix gets the command's message", async () => {
  const page = await open('conjugate-gradient');
  const files = {
    'comma.mtx': `${BANNER}1 1 1\n1 1 2,5\n`,
    'lopsided.mtx': `${BANNER}2 2 3\n1 1 4\n1 2 1\n2 2 3\n`,
    'wide.mtx': `${BANNER}1 2 1\n1 1 4\n`,
    'short.mtx.gz': gzipSync(`${BANNER}2 2 2\n1 1 2\n`),
  };
  for (const [name, content] of Object.entries(files)) {
    expect(await refusal(page, name, content)).toBe(commandSays('solve', name, content));
  }
});
