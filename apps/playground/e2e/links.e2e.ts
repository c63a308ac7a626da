// Choices in the address: Back, a reload, and a link from somebody else.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { choose, chosen, finished, load, MATRIX, visitBoth } from './visitor.js';

/** Each control, by its label. One that another brings out comes after it. */
const STEPS: Record<string, Record<string, string | number | true>> = {
  reduction: { Values: 'Both signs', 'How many': '65,536', Exact: true, Linear: true, WGSL: true },
  atomics: { 'Share kept': 25, Any: true },
  convolution: { Sigma: 0.3, wrap: true, 'Drawn by': 'Reference', File: 'src/reference/index.ts' },
  'conjugate-gradient': { Problem: 'Poisson, one material', Grid: '256 × 256', Multigrid: true },
  segmentation: { 'Number of regions': 3, '8': true, Outlines: true },
  scan: { Values: 'From −2 to 2', max: true, Exclusive: true },
  sort: { Keys: 'Five values', Descending: true },
};

async function controlsOf(page: Page): Promise<string[]> {
  await page.getByLabel('File', { exact: true }).waitFor();
  return page
    .locator('main :is(select, [type=range], [type=radio])')
    .evaluateAll((controls: HTMLInputElement[]) =>
      controls.map(({ value, checked }) => `${value} ${checked}`),
    );
}

async function leaveAndComeBack(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Trefoil', exact: true }).click();
  await page.locator('.hero').waitFor();
  await page.goBack();
}

visitBoth((open, hasWebgpu) => {
  // Only these two pages have choices that depend on the machine.
  const pages = Object.entries(STEPS).filter(([path]) => !hasWebgpu || path.startsWith('con'));
  test.each(pages)('%s keeps its choices, and takes no nonsense', async (path, steps) => {
    const page = await open(path);
    const defaults = await controlsOf(page);
    const entries = await page.evaluate(() => history.length);
    for (const [label, value] of Object.entries(steps)) {
      const control = page.getByLabel(label, { exact: true });
      if (typeof value === 'string') await choose(page, label, value);
      else await (value === true ? control.check() : control.fill(String(value)));
    }
    const made = await controlsOf(page);
    expect(made).not.toEqual(defaults);
    expect(await page.evaluate(() => history.length)).toBe(entries);

    await leaveAndComeBack(page);
    expect(await controlsOf(page)).toEqual(made);
    await page.reload();
    expect(await controlsOf(page)).toEqual(made);

    const link = page.url();
    await page.goto(`${link.replace(/=[^&]*/g, '=<img src=x>%')}&__proto__=1&grid=1e9&sigma=-1&kept=NaN`);
    await expect.poll(() => controlsOf(page)).toEqual(defaults);
    await page.goto(link);
    await expect.poll(() => controlsOf(page)).toEqual(made);
  });

  test('a slider that is dragged for long ends up in the address, and on no other page', async () => {
    const page = await open('atomics');
    const drag = (last: number): Promise<void> =>
      page.getByLabel('Share kept', { exact: true }).evaluate((slider: HTMLInputElement, end) => {
        // Chromium stops following after 200.
        for (let step = 300; step >= 0; step--) {
          slider.valueAsNumber = end + (step % 50);
          slider.dispatchEvent(new Event('input'));
        }
      }, last);
    await drag(7);
    await expect.poll(() => page.url()).toMatch(/#\/atomics\?kept=7$/);
    await drag(9);
    await page.getByRole('link', { name: 'Trefoil', exact: true }).dispatchEvent('click');
    await page.locator('.hero').waitFor();
    expect(page.url()).toMatch(/#\/$/);
    await page.goBack();
    expect(page.url()).toMatch(/kept=9$/);
  });

  test('Back keeps a file, and a link says that it cannot', async () => {
    const page = await open('conjugate-gradient?grid=64&backend=webgpu');
    expect(await chosen(page, 'Solved by')).toBe(hasWebgpu ? 'WebGPU' : 'WASM SIMD');
    await choose(page, 'Solved by', 'Reference');
    await load(page, 'mine.mtx', MATRIX);
    await page.getByText('has your choices, but not your file').waitFor();
    expect(page.url()).not.toContain('mine');
    await leaveAndComeBack(page);
    expect(await (await finished(page, 'Convergence')).innerText()).toContain('mine.mtx');

    await page.reload();
    expect(await (await finished(page, 'Convergence')).innerText()).toMatch(
      /cannot keep a file.*A Poisson problem/s,
    );
    expect(await chosen(page, 'Problem')).toBe('Poisson, mixed materials');
  });
});
