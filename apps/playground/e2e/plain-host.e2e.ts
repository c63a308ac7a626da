// The least that a visitor may have: no WebGPU, no isolation, a sub-path and a phone.
import { manifests } from 'virtual:manifests';
import { expect, test } from 'vitest';
import { ROUTES } from '../src/routes.js';
import { BACKENDS_PANEL, panel, verdicts, visit } from './visitor.js';

const open = visit('plain', { hasWebgpu: false });
const PHONE = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' } as const;

test.each(ROUTES.map(({ path }) => path))(
  '%s says that WebGPU is missing, does the rest, and fits',
  async (path) => {
    const page = await open(path, PHONE);
    await page.getByText('WebGPU is not available here').waitFor();
    expect(await page.evaluate(() => [crossOriginIsolated, location.pathname])).toEqual([
      false,
      '/some/folder/',
    ]);
    if (path === 'shader') {
      expect(await page.locator('.verdict').innerText()).toBe('✕ Race');
    } else {
      expect(await verdicts(page)).toEqual(['✓ Pass', '✓ Pass', 'Not available']);
      expect(await panel(page, BACKENDS_PANEL).getByRole('status').innerText()).toMatch(/^Both backends/);
    }
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
  },
);

test('the index has a tile for every manifest', async () => {
  const tiles = (await open('', PHONE)).locator('.tiles a');
  await tiles.first().waitFor();
  expect(await tiles.allTextContents()).toEqual(
    expect.arrayContaining(
      Object.entries(manifests).map(([name, { title, description }]) => name + title + description),
    ),
  );
});
