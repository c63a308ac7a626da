import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { examplesOf, STARTER } from '../src/pages/shader/jobs.js';
import { download, drop, finished, panel, visit } from './visitor.js';

const open = visit('isolated');

async function choose(page: Page, job: string, example: string): Promise<void> {
  await page.getByLabel('Job').selectOption({ label: job });
  await page.getByLabel('Example').selectOption({ label: example });
}

async function verdict(page: Page): Promise<string> {
  return (await finished(page, 'Verdict')).locator('.report').innerText();
}

test('it opens on a caught bug, with the counterexample and its error map', async () => {
  const page = await open('shader');
  expect(await verdict(page)).toMatch(
    /^✕ Wrong.*Cause.*Error map.*matches the wrap border.*Input.*Expected.*Got/s,
  );
  const map = page.getByRole('img', { name: 'Where the output is wrong' }).first();
  await expect.poll(() => map.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  expect(String((await download(page, 'Download report')).bytes)).toContain('<h1 class="fail">');
});

test('a correct shader passes', async () => {
  const page = await open('shader');
  await choose(page, 'filter', STARTER);
  // Sizes in the millions would take an emulated GPU a minute.
  await page.getByLabel('WGSL shader').press('Control+End');
  await page.keyboard.insertText('// trefoil: supports(count <= 5000)');
  await page.keyboard.press('Control+Enter');
  expect(await verdict(page)).toMatch(/^✓ Passed \d+ cases.*Left out/s);

  await page.reload();
  await page.getByLabel('Job').selectOption({ label: 'filter' });
  await expect.poll(() => page.getByLabel('WGSL shader').innerText()).toContain('supports(count <= 5000)');
});

test('the sanitizer finds a race in the page', async () => {
  const page = await open('shader');
  await choose(page, 'sum', STARTER);
  await drop(page, 'mine.wgsl', examplesOf('sum')[STARTER].replaceAll('workgroupBarrier();', ''));
  await expect.poll(() => verdict(page), { timeout: 60_000 }).toMatch(/^✕ Wrong.*race: .*\^\^\^ written by/s);
});

test("errors are marked at their line, and a shader's text stays text", async () => {
  const page = await open('shader');
  const marked = (): Promise<string[]> => page.locator('.cm-line:has(.cm-lintRange-error)').allTextContents();
  await drop(
    page,
    'mine.wgsl',
    '// <b>bold</b>\r\n@compute @workgroup_size(1)\r\nfn main() { let x = missing; }\r\n',
  );
  await expect.poll(marked).toEqual(['fn main() { let x = missing; }']);
  expect(await verdict(page)).toMatch(/^✕ Does not compile.*line 3, column 21: unresolved value 'missing'/s);

  const directive = '// trefoil: draw(<img src=x>)';
  await drop(page, 'mine.wgsl', `@compute @workgroup_size(1) fn main() {}\n${directive}\n`);
  await expect.poll(marked).toEqual([directive]);
  expect(await panel(page, 'Verdict').getByRole('alert').innerText()).toMatch(/line 2: .*<img src=x>/);
  expect(await page.locator('main img[src=x], main b').count()).toBe(0);
});

const SOAKED_JOBS = import.meta.env.MODE === 'soak' ? JOB_NAMES : [];

describe.each(SOAKED_JOBS)('%s', (job) => {
  test.each(Object.keys(examplesOf(job)))('%s', { timeout: 1_800_000 }, async (example) => {
    const page = await open('shader');
    page.setDefaultTimeout(0);
    await choose(page, job, example);
    expect(await verdict(page)).toMatch(example === STARTER ? /^✓ Passed/ : /^✕/);
  });
});
