// What is shown belongs to the choices beside it, or says that it does not.
import type { Locator, Page } from 'playwright-core';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { stall } from './stall.js';
import {
  BACKENDS_PANEL,
  BANNER,
  choose,
  chosen,
  download,
  drop,
  finished,
  load,
  MATRIX,
  PHOTO,
  PIXELS,
  panel,
  photoAs,
  refusal,
  visitBoth,
} from './visitor.js';

const PNG = await photoAs('png');
const LARGE = await sharp(PIXELS, { raw: PHOTO })
  .resize(1200, 900, { kernel: 'nearest' })
  .png({ palette: true })
  .toBuffer();

async function expectStale(region: Locator, reason: string): Promise<void> {
  await region
    .locator('[aria-live]')
    .getByText(new RegExp(`^Out of date.*${reason}`))
    .waitFor();
  const opacity = await region.locator('[data-stale]').evaluate((result) => getComputedStyle(result).opacity);
  expect(Number(opacity)).toBeLessThan(0.5);
  expect(await region.getByRole('button', { name: 'Download', disabled: false }).count()).toBe(0);
}

async function expectCurrent(page: Page, name: string): Promise<string> {
  const text = await (await finished(page, name)).innerText();
  expect(text).not.toContain('Out of date');
  return text;
}

function cancel(region: Locator): Promise<void> {
  return region.locator('header').getByRole('button', { name: 'Cancel' }).click();
}

visitBoth((open) => {
  test.each([
    ['convolution', 'Gaussian blur', 'blur'],
    ['segmentation', 'Regions', 'segment'],
  ] as const)("%s never passes the first photo's result off as the second's", async (path, name, task) => {
    const page = await open(path);
    const region = panel(page, name);
    await stall(page, 'compareBlurs', 'compareTrees');
    await load(page, 'first.png', PNG);
    await expectCurrent(page, name);

    const resumeWork = await stall(page, task);
    const resumeLoading = await stall(page, 'loadPhoto');
    await drop(page, 'second.png', PNG);
    await expectStale(region, 'on its way');
    await cancel(region);
    expect(await expectCurrent(page, name)).toContain('first.png');
    expect((await download(page, 'Download PNG')).name).toMatch(/^first-/);

    await resumeLoading();
    await load(page, 'second.png', PNG);
    await expectStale(region, 'on its way');
    await cancel(region);
    await expectStale(region, 'cancelled');

    await resumeWork();
    await region.getByRole('button', { name: 'Run again' }).click();
    await expectCurrent(page, name);
    expect((await download(page, 'Download PNG')).name).toMatch(/^second-/);
  });

  test('"Scale down to" is the size that is applied, after a refusal and after Cancel', async () => {
    const page = await open('convolution?sigma=0');
    await stall(page, 'compareBlurs');
    await load(page, 'large.png', LARGE);
    const resume = await stall(page, 'loadPhoto');
    await choose(page, 'Scale down to', '4 megapixels');
    await page.getByRole('status').getByRole('button', { name: 'Cancel' }).click();
    expect(await expectCurrent(page, 'Gaussian blur')).toContain('1154 × 866');
    expect(await chosen(page, 'Scale down to')).toBe('1 megapixel');
    expect(page.url()).not.toContain('megapixels=4');

    await resume();
    await refusal(page, 'empty.png', '');
    await choose(page, 'Scale down to', '4 megapixels');
    expect(await expectCurrent(page, 'Gaussian blur')).toMatch(/large\.png 1200 × 900/);
    expect(await page.getByRole('img', { name: 'After' }).getAttribute('width')).toBe('1200');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test("reduction's sums are marked after Cancel, and huge terms that cancel defeat both loops", async () => {
    const page = await open('reduction?count=65536');
    await stall(page, 'sweepSizes');
    await expectCurrent(page, BACKENDS_PANEL);
    const resume = await stall(page, 'countDigits', 'compareSums');
    await choose(page, 'Values', 'Huge terms that cancel');
    for (const name of ['Naive against exact', BACKENDS_PANEL]) {
      await cancel(panel(page, name));
      await expectStale(panel(page, name), 'cancelled');
    }
    expect(await panel(page, BACKENDS_PANEL).innerText()).not.toContain('the contract');

    await resume();
    await panel(page, 'Naive against exact').getByRole('button', { name: 'Run again' }).click();
    const digits = await expectCurrent(page, 'Naive against exact');
    expect(digits.match(/(?<=good to )\d+/g)).toEqual(['0', '0', '16']);
  });

  test('a refused matrix leaves the problem that is on show as the one chosen', async () => {
    const page = await open('conjugate-gradient?grid=64');
    await stall(page, 'compareSolves');
    const wide = `${BANNER}1 2 1\n1 1 4\n`;
    await refusal(page, 'wide.mtx', wide);
    expect(await expectCurrent(page, 'Convergence')).toMatch(/wide\.mtx: .*A Poisson problem on 64/s);
    expect(await chosen(page, 'Problem')).toBe('Poisson, mixed materials');

    await load(page, 'good.mtx', MATRIX);
    await refusal(page, 'wide.mtx', wide);
    expect(await expectCurrent(page, 'Convergence')).toMatch(/good\.mtx 2 unknowns.*in rows of 2/s);
    expect(await chosen(page, 'Problem')).toBe('Your file');
  });
});
