import { expect, test } from 'vitest';
import { visit } from './visitor.js';

const open = visit('plain', { hasWebgpu: false });
const PHONE = { viewport: { width: 360, height: 740 } };

test('the home page says that Trefoil is a library, and how the manual says to install it', async () => {
  const page = await open('', PHONE);
  expect(await page.locator('.hero').innerText()).toContain('library');
  const command = await page.getByText(/^npm install/).innerText();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  await page.getByRole('link', { name: 'install it' }).first().click();
  await page.getByRole('heading', { name: 'Installing' }).waitFor();
  expect(await page.getByRole('article').innerText()).toContain(command);
});

test('every page of the manual fits a phone, and its links and pictures lead somewhere', async () => {
  const page = await open('manual?page=../nonsense', PHONE);
  await page.getByRole('heading', { name: 'Trefoil', exact: true }).waitFor();
  const links = new Set(['#/manual?page=README']);
  const places = new Set<string>();
  for (const link of links) {
    const name = new URLSearchParams(link.split('?')[1]).get('page') ?? 'README';
    if (places.has(`#/manual?page=${name}`)) continue;
    await page.evaluate((hash) => location.assign(hash), link);
    await page.getByText(`Contents · ${name}.md`).waitFor({ timeout: 10_000 });
    const { hrefs, ids, width } = await page.getByRole('article').evaluate(async (article) => {
      await Promise.all([...article.querySelectorAll('img')].map((image) => image.decode()));
      return {
        hrefs: [...article.querySelectorAll('a')].map((each) => each.getAttribute('href') ?? ''),
        ids: [...article.querySelectorAll('[id]')].map(({ id }) => id),
        width: document.documentElement.scrollWidth,
      };
    });
    expect(width, name).toBe(PHONE.viewport.width);
    for (const href of hrefs) if (!href.startsWith('https://')) links.add(href);
    for (const at of ['', ...ids.map((id) => `&at=${id}`)]) places.add(`#/manual?page=${name}${at}`);
  }
  expect([...links].filter((link) => !places.has(link))).toEqual([]);
  expect(places).toContain('#/manual?page=packages/reduction/README');

  await page.getByRole('link', { name: 'Contents' }).click();
  const contents = page.getByRole('heading', { name: 'Manual' });
  await expect.poll(async () => (await contents.boundingBox())?.y).toBeLessThan(100);
});
