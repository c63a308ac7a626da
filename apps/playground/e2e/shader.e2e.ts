// Every verdict of Check my shader.
import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';
import { describe, expect, test } from 'vitest';
import { JOB_CHOICES } from '../src/pages/shader/choices.js';
import { examplesOf, STARTER } from '../src/pages/shader/examples.js';
import { button, editor, follow, isInView, linkTo, markedLines, type, verdict } from './shader-page.js';
import { choose, chosen, download, drop, panel, refusal, visitBoth } from './visitor.js';

const example = (job: string, name: string): string =>
  `shader?${new URLSearchParams({ job, example: name })}`;
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' } as const;
const SOAKED_JOBS = import.meta.env.MODE === 'soak' ? JOB_CHOICES : [];

const SCATTER = `@group(0) @binding(0) var<storage> places: array<u32>;
@group(0) @binding(1) var<storage, read_write> moved: array<u32>;
@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { moved[places[id.x]] = id.x; }`;

const SHUFFLE = `enable subgroups;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(32) fn main(@builtin(local_invocation_index) i: u32) { data[i] = subgroupShuffleXor(data[i], 16); }`;

const WAIT = `// trefoil: assume(workgroups(main) = 2)
@group(0) @binding(0) var<storage, read_write> flag: atomic<u32>;
@compute @workgroup_size(1) fn main(@builtin(workgroup_id) group: vec3u) {
  if (group.x == 1) { atomicStore(&flag, 1); }
  while (atomicLoad(&flag) == 0) {}
}`;

/** Each loop is below the sanitizer's limit, and together they would take days. */
const ENDLESS = `@group(0) @binding(0) var<storage, read_write> data: array<u32>;
@compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) {
  for (var n = 0u; n < 100000000; n++) { data[id.x] += n; }
}
// trefoil: assume(workgroups(main) = 1000)`;

visitBoth((open, hasWebgpu) => {
  test('a race marks both lines and is pictured, goes out of date with an edit, and can be mended', async () => {
    const page = await open('shader');
    expect(await verdict(page)).toMatch(/^✕ Race.*no workgroupBarrier\(\) between lines/s);
    expect(await page.getByLabel('Job').locator('option').allInnerTexts()).toEqual(['No job', ...JOB_NAMES]);
    await expect
      .poll(() => markedLines(page))
      .toEqual(
        ['left[own.y][own.x] =', 'right[own.y][own.x] =', 'total +='].map((own) =>
          expect.stringContaining(own),
        ),
      );
    const picture = page.getByRole('figure', { name: 'Who touched left[' });
    expect(await picture.innerText()).toMatch(
      /start\s+line 18: written by \d+\s+line 20: read by \d+–\d+\s+workgroupBarrier\(\), line 21/,
    );
    expect(await picture.locator('circle').count()).toBe(2);

    // The focus moves before the next frame, or a quick key would miss the editor.
    const focused = await page
      .getByRole('button', { name: 'Line 20' })
      .first()
      .evaluate(async (site: HTMLElement) => {
        const frame = new Promise(requestAnimationFrame);
        site.click();
        await frame;
        return document.activeElement?.ariaLabel;
      });
    expect(focused).toBe('WGSL shader');
    for (const key of ['Home', 'Enter', 'ArrowUp']) await page.keyboard.press(key);
    await page.keyboard.insertText('workgroupBarrier();');
    expect(await verdict(page)).toMatch(/^Out of date.*the shader has changed/);
    await expect.poll(() => markedLines(page)).toEqual([]);
    await page.keyboard.press('Control+Enter');
    await expect.poll(() => verdict(page)).toMatch(/^✓ No fault found.*Made up for main.*size = 16/s);
    expect((await verdict(page)).includes('only the sanitizer read')).toBe(!hasWebgpu);
  });

  test('with no job: each other fault, a doubt, and what cannot be made up', async () => {
    const page = await open(linkTo('none', SCATTER));
    expect(await verdict(page)).toMatch(/^\? Race, but perhaps only on made-up inputs.*places = random/s);
    await type(page, '// trefoil: assume(places = i)\n');
    await button(page, 'Run again').click();
    await expect.poll(() => verdict(page)).toMatch(/^✓ No fault found.*places = i yours/s);

    await drop(page, 'shuffle.wgsl', SHUFFLE);
    await expect.poll(() => verdict(page)).toMatch(/^✓ No fault found.*length\(data\)/s);
    await choose(page, 'Subgroup size', '16');
    expect(await verdict(page)).toMatch(/^✕ Subgroup fault.*with subgroups of 16/s);
    await choose(page, 'Example', 'Broken: one step past the tile');
    expect(await verdict(page)).toMatch(/^✕ Out of bounds.*the index 8 is outside left/s);
    await drop(page, 'wait.wgsl', WAIT);
    await expect.poll(() => verdict(page)).toMatch(/^✕ May hang.*workgroup 0 waits for workgroup 1/s);
    await choose(page, 'Example', 'Broken: a loop that never ends');
    expect(await verdict(page)).toMatch(/^✕ Does not end/);
    await drop(
      page,
      'video.wgsl',
      `@group(0) @binding(0) var video: texture_external; @compute @workgroup_size(1) fn idle() {}
      @compute @workgroup_size(1) fn play() { _ = textureDimensions(video); }`,
    );
    await expect.poll(() => verdict(page)).toMatch(/^\? .*1 entry point could not run.*cannot be made up/s);
  });

  test('an endless check is cancelled, leaves no verdict, and the next one runs', async () => {
    const page = await open('shader');
    await verdict(page);
    await drop(page, 'endless.wgsl', ENDLESS);
    await panel(page, 'Verdict').getByText('Running').waitFor();
    await button(page, 'Cancel').click();
    expect(await panel(page, 'Verdict').innerText()).toMatch(/^Verdict\s+Cancelled\s+Run again\s*$/);
    await expect.poll(() => page.workers().length).toBe(0);
    await choose(page, 'Example', STARTER);
    expect(await verdict(page)).toMatch(/^✓/);
  });

  test('with a job: a race, and a wrong result with its error map and report', async () => {
    const page = await open(example('histogram', 'Race: counts are not atomic'));
    expect(await verdict(page)).toMatch(/^✕ Race, found after.*Who touched counts\[.*Input/s);
    await follow(page, `${example('convolve', 'Broken: the border wraps round')}&subgroups=8`);
    await expect
      .poll(() => verdict(page))
      .toMatch(/^✕ Wrong.*Cause.*Error map.*matches the wrap border.*Expected.*Got.*--subgroup-size 8/s);
    const map = page.getByRole('img', { name: 'Where the output is wrong' }).first();
    await expect.poll(() => map.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
    expect(String((await download(page, 'Download report')).bytes)).toContain('<h1 class="fail">');
    await type(page, ' ');
    expect(await button(page, 'Download report').isDisabled()).toBe(true);
  });

  test('with a job: a pass, where a read out of bounds is a warning', async () => {
    // Sizes in the millions would take an emulated GPU a minute.
    const source = examplesOf('filter')[STARTER].replace(/if \(values\[i\]/, '_ = values[i + 1]; $&');
    const page = await open(linkTo('filter', `${source}// trefoil: supports(count <= 2000)`));
    const text = await verdict(page);
    expect(text).toMatch(/^✓ Passed \d+ cases, with 1 warning.*Out of bounds.*Left out.*subgroup size 32/s);
    expect(text).toMatch(hasWebgpu ? /Ran on\s+.*software adapter/ : /Ran on\s+the sanitizer alone/);
  });

  test("on a phone, errors come into view and are marked, and a shader's text stays text", async () => {
    const page = await open(
      linkTo('sum', '// <b>bold</b>\r\n@compute @workgroup_size(1)\r\nfn main() {}'),
      PHONE,
    );
    const alert = panel(page, 'Verdict').getByRole('alert');
    expect(await alert.innerText()).toContain('has no var<storage, read_write> named sum');
    await expect.poll(() => isInView(alert)).toBe(true);
    await button(page, 'Look for faults with no job').click();
    expect([await verdict(page), await chosen(page, 'Job')]).toEqual([expect.stringMatching(/^✓/), 'No job']);

    await editor(page).press('Control+End');
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.insertText(' let x = missing; ');
    await page.evaluate(() => scrollTo(0, 0));
    await button(page, 'Check').click();
    await expect.poll(() => verdict(page)).toMatch(/^✕ Does not compile.*line 3, column 21: .*missing/s);
    await expect.poll(() => isInView(page.locator('.verdict'))).toBe(true);
    await expect.poll(() => markedLines(page)).toEqual(['fn main() { let x = missing; }']);

    const directive = '// trefoil: assume(a = <img src=x>)';
    await drop(page, '<b>mine.wgsl', `@compute @workgroup_size(1) fn main() {}\n${directive}\n`);
    await expect.poll(() => markedLines(page)).toEqual([directive]);
    expect(await alert.innerText()).toMatch(/line 2: .*<img src=x>/);
    expect(await page.locator('main img[src=x], main b').count()).toBe(0);
    await type(page, ' ');
    await page.getByText('Out of date').waitFor();

    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await refusal(page, 'binary.wgsl', '\0');
    await expect.poll(() => isInView(panel(page, 'Shader').getByRole('alert'))).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  });

  describe.each(SOAKED_JOBS)('%s', (job) => {
    test.each(Object.keys(examplesOf(job)))('%s', { timeout: 1_800_000 }, async (name) => {
      const page = await open(example(job, name));
      page.setDefaultTimeout(0);
      const broken = name.startsWith('Race') ? /^[✕?] Race/ : /^✕/;
      expect(await verdict(page)).toMatch(name === STARTER ? /^✓/ : broken);
    });
  });

  // With WebGPU, the browser refuses this shader as a whole.
  if (hasWebgpu) return;
  test("marks follow all of WGSL's line ends, and show what keeps an entry point from running", async () => {
    const source =
      '// a\u2028// b\f@compute @workgroup_size(1) fn idle() {}\n@compute @workgroup_size(1) fn main() {\nmissing();\n}';
    const page = await open(linkTo('none', source), { permissions: ['clipboard-read', 'clipboard-write'] });
    await expect.poll(() => markedLines(page)).toEqual(['missing();']);
    await page.evaluate((text) => navigator.clipboard.writeText(text), source.replace('missing', 'pasted'));
    for (const key of ['a', 'v', 'Enter']) await editor(page).press(`Control+${key}`);
    await expect.poll(() => markedLines(page)).toEqual(['pasted();']);
  });
});
