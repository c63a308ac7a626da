// Each sample's page as it opens, on all three backends.
import type { Locator } from 'playwright-core';
import { expect, test } from 'vitest';
import { finished, panel, verdicts, visit } from './visitor.js';

const open = visit('isolated');
const ALL_PASS = ['✓ Pass', '✓ Pass', '✓ Pass'];

function picture(canvas: Locator): Promise<string> {
  return canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
}

test('the home page is isolated, names the adapter, and leads on by keyboard', async () => {
  const page = await open('');
  await page.getByText('WebGPU is emulated on the CPU here.').waitFor();
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  expect(await page.locator('.backend.webgpu').innerText()).toMatch(/swiftshader/i);
  // Past the header and two links, to the second tile.
  for (const key of ['Tab', 'Enter', 'Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect.poll(() => page.title()).toBe('Atomics · Trefoil');
});

test('reduction sets a naive sum beside the exact one, charts every kernel, and can be cancelled', async () => {
  const page = await open('reduction');
  const digits = await (await finished(page, 'Naive against exact')).getByRole('listitem').allInnerTexts();
  expect(digits[0]).toMatch(/f32.*good to [3-7] of 16/s);
  expect(digits[2]).toMatch(/exact.*good to 16 of 16/s);
  expect(await verdicts(page)).toEqual(ALL_PASS);

  const sweep = panel(page, 'Bandwidth, kernel by kernel');
  const lines = sweep.locator('[aria-label=line] path');
  await expect.poll(async () => (await lines.count()) + (await sweep.locator('.fault').count())).toBe(13);
  expect(await sweep.locator('.fault').allTextContents()).toEqual([]);
  expect(await sweep.getByRole('progressbar').getAttribute('value')).toMatch(/^0\.[3-9]/);
  const workers = page.workers().length;
  await sweep.getByRole('button', { name: 'Cancel' }).click();
  await sweep.getByText('Cancelled').waitFor();
  await expect.poll(() => page.workers().length).toBeLessThan(workers);
  expect(await lines.count()).toBe(13);
});

test('atomics charts each way at every share, all of them right', async () => {
  const page = await open('atomics');
  expect(await verdicts(page)).toEqual(ALL_PASS);
  const sweep = await finished(page, 'One atomic per element, against aggregation');
  expect(await sweep.locator('.fault').allTextContents()).toEqual([]);
  expect(await sweep.locator('[aria-label=dot] circle').count()).toBe(2 * 6 * 6);

  await page.getByLabel('Share kept', { exact: true }).fill('25');
  await expect.poll(() => page.locator('.backend.wasm .detail').innerText()).toBe('262,144 kept');
});

test('convolution follows the slider and the border, and shows the real sources', async () => {
  const page = await open('convolution');
  expect(await verdicts(page)).toEqual(ALL_PASS);
  const after = page.getByRole('img', { name: 'After' });
  const [sharp, blurred] = [await picture(page.getByRole('img', { name: 'Before' })), await picture(after)];
  expect(blurred === sharp).toBe(false);
  await page.getByLabel('wrap', { exact: true }).check();
  await expect.poll(async () => (await picture(after)) === blurred).toBe(false);
  await page.getByLabel('Sigma').press('Home');
  await expect.poll(async () => (await picture(after)) === sharp).toBe(true);

  const code = panel(page, 'How it works').locator('.cm-content');
  await code.scrollIntoViewIfNeeded();
  for (const [language, text] of [
    ['AssemblyScript', 'v128'],
    ['WGSL', '@binding'],
    ['Reference', 'borderIndex'],
  ]) {
    await page.getByRole('radio', { name: language }).check();
    await expect.poll(() => code.textContent()).toContain(text);
  }
});

test('conjugate gradient draws a curve for each preconditioner, and the solution', async () => {
  const page = await open('conjugate-gradient');
  const solving = await finished(page, 'Convergence');
  const rows = await solving.locator('tbody tr').allInnerTexts();
  const [none, jacobi, multigrid] = rows.map((row) =>
    Number(row.match(/converged\s+([\d,]+)/)?.[1].replace(',', '')),
  );
  expect(jacobi).toBeLessThan(none);
  expect(multigrid).toBeLessThan(jacobi / 5);
  expect(await solving.locator('[aria-label=line] path').count()).toBe(3);
  await page
    .getByRole('img', { name: 'The solution as a heat map' })
    .locator('[aria-label=raster] image')
    .waitFor();
  expect(await verdicts(page)).toEqual(ALL_PASS);
});

test('segmentation slides through region counts and levels', async () => {
  const page = await open('segmentation');
  expect(await verdicts(page)).toEqual(ALL_PASS);
  const count = (): Promise<string> => page.locator('.tag').innerText();
  expect(await count()).toBe('120 regions');
  await page.getByLabel('Number of regions').press('ArrowRight');
  await expect.poll(count).toBe('150 regions');
  await page.getByRole('radio', { name: 'Level' }).check();
  await page.getByLabel('Level of the tree').press('Home');
  await expect.poll(count).toBe('1 region');
});

test.each([
  [
    'scan?op=max',
    'min',
    /^ends at -\d/,
    (values: number[]) => values.map((_, i) => Math.min(...values.slice(0, i + 1))),
  ],
  [
    'sort?keys=few+values',
    'Descending',
    /^from 2 to -2$/,
    (keys: number[]) => keys.toSorted((a, b) => b - a),
  ],
])(
  '%s follows a choice in its picture, on every backend and in its chart',
  async (path, choice, detail, resultOf) => {
    const page = await open(path);
    await page.getByLabel(choice, { exact: true }).check();
    const example = await finished(page, 'A small example');
    const bars = async (name: string): Promise<number[]> =>
      (await example.getByRole('img', { name }).locator('rect title').allTextContents()).map((text) =>
        Number(text.split('= ')[1]),
      );
    await expect.poll(() => bars('Input')).toHaveLength(48);
    await expect.poll(() => bars('Result')).toEqual(resultOf(await bars('Input')));
    expect(await verdicts(page)).toEqual(ALL_PASS);
    expect(await page.locator('.backend.wasm .detail').innerText()).toMatch(detail);
    const sweep = await finished(page, 'Speed on the CPU and the GPU');
    expect(await sweep.locator('.fault').allTextContents()).toEqual([]);
    await expect.poll(() => sweep.locator('[aria-label=dot] circle').count()).toBe(2 * 3 * 3);
  },
);
