// Nothing that a visitor wrote may be lost.
import type { Page } from 'playwright-core';
import { expect, test } from 'vitest';
import { STARTER } from '../src/pages/shader/examples.js';
import { button, editor, firstLine, follow, linkTo, type, verdict } from './shader-page.js';
import { choose, chosen, download, drop, refusal, visitBoth } from './visitor.js';

/** The first line of each of the visitor's shaders, by opening it. */
async function kept(page: Page): Promise<Record<string, string>> {
  await editor(page).waitFor();
  const names = await page.getByLabel('Example').locator('option').allInnerTexts();
  const lines: Record<string, string> = {};
  for (const name of names.filter((own) => own !== STARTER && !/^(Race|Broken): /.test(own))) {
    await choose(page, 'Example', name);
    lines[name] = await firstLine(page);
  }
  return lines;
}

const shows = (page: Page, line: string): Promise<void> => expect.poll(() => firstLine(page)).toBe(line);

visitBoth((open, hasWebgpu) => {
  test('an edit outlasts a reload, Back and a new visit, and so do the choices', async () => {
    const page = await open('shader');
    await choose(page, 'Subgroup size', '8');
    await type(page, '// one\n');
    await page.reload();
    await shows(page, '// one');
    await type(page, '//two');
    await page.getByRole('link', { name: 'Trefoil', exact: true }).click();
    await page.locator('.hero').waitFor();
    await page.goBack();
    await shows(page, '//two// one');
    expect(await chosen(page, 'Subgroup size')).toBe('8');
    await follow(page, 'shader');
    await page.reload();
    await shows(page, '//two// one');
    expect(await kept(page)).toEqual({ 'Your shader': '//two// one' });
  });

  test('Undo, another job, an example, a file and a link each leave the others alone', async () => {
    const page = await open('shader');
    await type(page, '// first\n');
    await choose(page, 'Job', 'filter');
    await editor(page).press('Control+z');
    await type(page, '// filter\n');
    await choose(page, 'Job', 'No job');
    await editor(page).press('Control+z');
    expect(await firstLine(page)).toBe('// first');

    await choose(page, 'Example', STARTER);
    await type(page, '// example\n');
    for (const text of ['// file', '// its namesake']) {
      await drop(page, 'mine.wgsl', text);
      await shows(page, text);
    }
    await follow(page, linkTo('none', '// theirs'));
    await shows(page, '// theirs');
    await type(page, '// edited ');
    await page.goBack();
    await shows(page, '// its namesake');
    await page.reload();
    expect(await kept(page)).toEqual({
      'Your shader': '// first',
      'Your shader 2': '// example',
      'Your shader (filter)': '// filter',
      'mine.wgsl': '// file',
      'mine.wgsl 2': '// its namesake',
      'From a link': '// edited // theirs',
    });
  });

  test('two tabs keep both their edits, and a shader is deleted only when that is confirmed', async () => {
    const page = await open('shader');
    await type(page, '// shared\n');
    const other = await page.context().newPage();
    await other.goto(page.url().replace(/\?.*/, ''));
    await shows(other, '// shared');
    await type(page, '// here\n');
    await other.waitForFunction(() => localStorage['trefoil-shader-none'].startsWith('// here'));
    await type(other, '// there\n');
    await other.getByText('Another tab changed this shader, so both are kept').waitFor();
    await expect.poll(() => kept(page)).toEqual({ 'Your shader': '// here', 'Your shader 2': '// there' });

    await button(page, 'Delete').click();
    expect(await firstLine(page)).toBe('// there');
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Delete').click();
    expect(await kept(page)).toEqual({ 'Your shader': '// here' });
  });

  test('the shaders of the first release open whole, and stay as they were stored', async () => {
    const page = await open('');
    const saved = {
      'trefoil-shader-bucket-max': '// größer: 🙂\n\n\tfn a() {}  \n',
      'trefoil-shader-cg': '',
      'trefoil-shader-sum': `// long\n${'// more\n'.repeat(3000)}// end`,
    };
    await page.evaluate((own) => void Object.assign(localStorage, own), saved);
    await follow(page, 'shader');
    await shows(page, '// größer: 🙂');
    for (const [key, text] of Object.entries(saved)) {
      await choose(page, 'Job', key.replace('trefoil-shader-', ''));
      expect(await chosen(page, 'Example')).toBe('Your shader');
      expect(String((await download(page, 'Download shader')).bytes)).toBe(text);
    }
    expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(saved);
  });

  test.each(['full', 'blocked'])('%s storage is told of, and the edit is still not lost', async (state) => {
    const page = await open('shader');
    await type(page, '// old\n');
    if (state === 'full') {
      await page.evaluate(() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
          try {
            localStorage.other = (localStorage.other ?? '') + 'x'.repeat(size);
          } catch {
            // A smaller piece may fit.
          }
        }
      });
    } else {
      await page.addInitScript(`Object.defineProperty(window, 'localStorage', {
        get() { throw new DOMException('denied', 'SecurityError'); } })`);
      await page.reload();
    }
    await type(page, '// new\n');
    expect(await page.getByRole('alert').innerText()).toMatch(/^Not saved, since .* full or blocked/);
    const name = await chosen(page, 'Example');
    await choose(page, 'Example', STARTER);
    await expect.poll(() => page.url()).not.toContain('code=');
    await choose(page, 'Example', name);
    await expect.poll(() => page.url()).toContain('code=');

    const asked: string[] = [];
    page.on('dialog', (dialog) => dialog.accept().then(() => asked.push(dialog.type())));
    await page.reload();
    await shows(page, '// new');
    expect(asked).toEqual(['beforeunload']);
  });

  test('a copied link and the address each carry the shader and the choices to another browser', async () => {
    const page = await open('shader', { permissions: ['clipboard-read', 'clipboard-write'] });
    await choose(page, 'Subgroup size', '16');
    await type(page, '// <b>é</b> &#?=+ 🙂\n');
    await button(page, 'Copy link').click();
    await button(page, 'Link copied').waitFor();
    await expect.poll(() => page.url()).toContain('code=');
    for (const link of [await page.evaluate(() => navigator.clipboard.readText()), page.url()]) {
      const other = await open(link.replace(/.*#\//, ''));
      await shows(other, '// <b>é</b> &#?=+ 🙂');
      expect([await chosen(other, 'Subgroup size'), await verdict(other)]).toEqual([
        '16',
        expect.stringMatching(/^✕ Race/),
      ]);
    }
  });

  test('a bad link or file is refused by its cause, and what was open stays', async () => {
    const page = await open('shader');
    await type(page, '// mine\n');
    const links = {
      'damaged or cut short': linkTo('none', '// a shader that a chat cut off').slice(0, -8),
      'over 1 MiB': linkTo('none', Buffer.alloc(2 ** 24, ' ')),
      '"<b>sort</b>", is not one that Trefoil has': 'shader?job=<b>sort</b>',
    };
    for (const [cause, link] of Object.entries(links)) {
      await follow(page, link);
      await page.getByRole('alert').filter({ hasText: cause }).waitFor();
      expect(await firstLine(page)).toBe('// mine');
    }
    expect(await refusal(page, 'photo.wgsl', Uint8Array.of(137, 0, 1))).toContain('not UTF-8 text');
    expect(await kept(page)).toEqual({ 'Your shader': '// mine' });
  });

  // These wait for no verdict, so one browser will do.
  if (hasWebgpu) return;
  test("a paste in a second tab leaves the first tab's shader, in view or behind Back", async () => {
    const page = await open('shader');
    await type(page, '// mine\n');
    const other = await page.context().newPage();
    await other.goto(page.url().replace(/\?.*/, ''));
    await shows(other, '// mine');
    await editor(other).press('Control+a');
    await other.keyboard.insertText('// one');
    await page.getByText('both are kept. This one is now "Your shader 2"').waitFor();

    await follow(page, '');
    await page.locator('.hero').waitFor();
    await choose(other, 'Example', 'Your shader 2');
    await editor(other).press('Control+a');
    await other.keyboard.insertText('// two');
    await page.waitForFunction(() => localStorage['trefoil-shader-none:Your shader 2'] === '// two');
    await page.goBack();
    await page.getByText('both are kept. This one is now "Your shader 3"').waitFor();
    expect(await kept(page)).toEqual({
      'Your shader': '// one',
      'Your shader 2': '// two',
      'Your shader 3': '// mine',
    });
  });

  test('a reload that comes with an older address shows the newest text', async () => {
    const page = await open(linkTo('none', '// old'));
    const earlier = page.url();
    await type(page, '// new ');
    // As a browser does now and then, when the reload comes while the address is being written.
    await page.addInitScript(`history.replaceState(null, '', '${earlier}');
      performance.getEntriesByType = () => [{ type: 'reload', name: location.href }];`);
    await page.reload();
    expect(await firstLine(page)).toBe('// new // old');
  });
});
