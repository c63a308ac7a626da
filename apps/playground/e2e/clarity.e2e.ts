// What a page says and draws must be seen, and must not mislead.
import { gzipSync } from 'node:zlib';
import sharp from 'sharp';
import { expect, test } from 'vitest';
import { stall } from './stall.js';
import { BACKENDS_PANEL, BANNER, drop, finished, load, MATRIX, refusal, visitBoth } from './visitor.js';

const PHONE = { viewport: { width: 360, height: 740 } };

/** The first box of an iPhone's photo. */
const HEIC = '\0\0\0\x18ftypheic\0\0\0\0mif1heic';

/** 12 megapixels, with one slanting border from top to bottom. */
const HALVES = await sharp(
  Buffer.from(
    '<svg width="4000" height="3000" shape-rendering="crispEdges"><path d="M0 0H4000V3000H0z"/><path d="M0 0H1700L2300 3000H0z" fill="#00f"/></svg>',
  ),
)
  .png({ palette: true, effort: 1 })
  .toBuffer();

visitBoth((open, hasWebgpu) => {
  test('a refusal comes into view, and HEIC gets advice', async () => {
    const page = await open('convolution', PHONE);
    await stall(page, 'compareBlurs');
    await finished(page, 'Gaussian blur');
    await page.locator('footer').scrollIntoViewIfNeeded();
    expect(await refusal(page, 'IMG_1.jpg', HEIC)).toMatch(/is a HEIC image.*convert it to PNG or JPEG/);
    const isInView = (): Promise<boolean> =>
      page.getByRole('alert').evaluate((alert) => {
        const { top, bottom } = alert.getBoundingClientRect();
        return top >= 0 && bottom <= innerHeight;
      });
    await expect.poll(isInView, { timeout: 10_000 }).toBe(true);
  });

  test('a chart promises kernels only where there are some', async () => {
    const page = await open('');
    await stall(page, 'countDigits', 'compareFilters', 'runExample');
    for (const name of ['Reduction', 'Atomics', 'Scan', 'Sort']) {
      await page.getByRole('navigation').getByText(name).click();
      await page.getByRole('heading', { name, exact: true, level: 1 }).waitFor();
      const chart = page.getByRole('region').filter({ has: page.locator('.sweep') });
      expect(/kernel|atomic|GPU/.test(await chart.getByRole('heading').innerText())).toBe(hasWebgpu);
      expect((await chart.innerText()).includes('In a browser with WebGPU')).toBe(!hasWebgpu);
    }
  });

  test('a solve that did not converge is not summed up as a success', async () => {
    const page = await open('conjugate-gradient?grid=64');
    await load(page, 'indefinite.mtx', `${BANNER}2 2 2\n1 1 1\n2 2 -1\n`);
    expect(await (await finished(page, BACKENDS_PANEL)).getByRole('status').innerText()).toContain(
      `Not converged: Reference${hasWebgpu ? ', WASM SIMD and WebGPU' : ' and WASM SIMD'} found no answer.`,
    );
  });

  test('a gzip file of several members is read whole', async () => {
    const page = await open('conjugate-gradient?grid=64');
    await stall(page, 'compareSolves');
    const members = [MATRIX.slice(0, -15), MATRIX.slice(-15)].map((part) => gzipSync(part));
    await drop(page, 'parts.mtx.gz', Buffer.concat(members));
    expect(await page.getByText('parts.mtx.gz').locator('..').innerText()).toContain(
      '2 unknowns · 4 nonzeros',
    );
  });

  // The lines are painted by the same loop on any machine, and this is the slowest test.
  if (hasWebgpu) return;
  test('an outline on 12 megapixels is unbroken on the screen', async () => {
    const page = await open('segmentation?megapixels=16&regions=2&show=boundaries', {
      viewport: { width: 1280, height: 640 },
    });
    await stall(page, 'compareTrees');
    await load(page, 'halves.png', HALVES);
    const picture = (await finished(page, 'Regions')).getByRole('img', { name: 'The regions' });
    expect(await picture.getAttribute('width')).toBe('4000');
    const { data, info } = await sharp(await picture.screenshot())
      .extractChannel('red')
      .raw()
      .toBuffer({ resolveWithObject: true });
    // Only the line has any red, away from the frame's edges and its tag.
    const rows = Array.from({ length: info.height - 4 }, (_, y) =>
      data.subarray((y + 2.3) * info.width, (y + 2.7) * info.width),
    );
    expect(rows.filter((row) => Math.max(...row) < 128).length).toBe(0);
    expect(rows.filter((row) => row.filter((red) => red > 128).length > 4).length).toBe(0);
  });
});
