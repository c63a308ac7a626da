// What a visitor does and sees.
import type { Locator, Page } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { type Site, startSite } from './site.js';

export const BACKENDS_PANEL = 'Three backends, on this machine';

/** One site for a file's tests. Each test fails on a console error or a stray request. */
export function visit(...settings: Parameters<typeof startSite>): Site['open'] {
  let site: Site;
  beforeAll(async () => {
    site = await startSite(...settings);
  });
  afterEach(async () => expect(await site.leave()).toEqual([]));
  afterAll(() => site?.close());
  return (path, options) => site.open(path, options);
}

/** Declares the same tests for a browser with WebGPU and for one without. */
export function visitBoth(declare: (open: Site['open'], hasWebgpu: boolean) => void): void {
  describe('with WebGPU', () => declare(visit('isolated'), true));
  describe('without WebGPU', () => declare(visit('plain', { hasWebgpu: false }), false));
}

export function panel(page: Page, name: string): Locator {
  return page.getByRole('region', { name, exact: true });
}

/** Waits until the panel's work has ended, and requires that it ended well. */
export async function finished(page: Page, name: string): Promise<Locator> {
  const region = panel(page, name);
  await region.and(page.locator('[data-status=done], [data-status=failed]')).waitFor();
  expect(await region.getAttribute('data-status'), await region.innerText()).toBe('done');
  return region;
}

/** Of the reference, WASM and WebGPU. */
export async function verdicts(page: Page): Promise<string[]> {
  return (await finished(page, BACKENDS_PANEL)).locator('.badge').allTextContents();
}

export async function drop(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await page.getByText('or drop it here').waitFor();
  const dataTransfer = await page.evaluateHandle(
    ([fileName, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(bytes)], fileName));
      return transfer;
    },
    [name, [...Buffer.from(content)]] as const,
  );
  await page.dispatchEvent('h1', 'drop', { dataTransfer });
}

/** Waits until the page has taken the file on. */
export async function load(page: Page, name: string, content: string | Uint8Array): Promise<void> {
  await drop(page, name, content);
  await page.locator('bdi').getByText(name, { exact: true }).waitFor();
}

export async function refusal(page: Page, name: string, content: string | Uint8Array): Promise<string> {
  await drop(page, name, content);
  return page.getByRole('alert').filter({ hasText: name }).innerText();
}

export async function choose(page: Page, label: string, option: string): Promise<void> {
  await page.getByLabel(label, { exact: true }).selectOption({ label: option });
}

export function chosen(page: Page, label: string): Promise<string> {
  return page.getByLabel(label, { exact: true }).locator('option:checked').innerText();
}

export async function download(page: Page, button: string): Promise<{ name: string; bytes: Buffer }> {
  const [saved] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return {
    name: saved.suggestedFilename(),
    bytes: Buffer.concat(await (await saved.createReadStream()).toArray()),
  };
}

export const BANNER = '%%MatrixMarket matrix coordinate real general\n';
export const MATRIX = `${BANNER}2 2 4\n1 1 4\n1 2 1\n2 1 1\n2 2 3\n`;

export const PHOTO = { width: 40, height: 30, channels: 3 } as const;

/** Four plain quarters. */
export const PIXELS = Uint8Array.from({ length: 3 * PHOTO.width * PHOTO.height }, (_, i) => {
  const pixel = Math.floor(i / 3);
  return [pixel % PHOTO.width < 20 ? 30 : 220, pixel < 15 * PHOTO.width ? 60 : 180, 100][i % 3];
});

export function photoAs(format: 'png' | 'jpeg' | 'webp'): Promise<Buffer> {
  return sharp(PIXELS, { raw: PHOTO }).toFormat(format).toBuffer();
}

export async function pixelsOf(png: Buffer): Promise<number[]> {
  return [...(await sharp(png).removeAlpha().raw().toBuffer())];
}
