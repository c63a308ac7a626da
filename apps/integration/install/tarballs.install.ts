import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { beforeAll, describe, expect, test } from 'vitest';
import { PUBLISHED, ROOT } from '../../../scripts/published.js';
import {
  bundle,
  createProject,
  expectToWorkInNode,
  expectToWorkInVite,
  folder,
  PNPM,
  run,
} from './project.js';
import { expectTypes } from './types.js';

const packed = join(folder, 'tarballs');
const NAMES = PUBLISHED.map(({ manifest }) => manifest.name);
const tarballOf = (name) =>
  join(
    packed,
    readdirSync(packed).find((file) => new RegExp(`^trefoil-${name.split('/')[1]}-\\d`).test(file)),
  );

beforeAll(() => run(ROOT, [...PNPM, 'pack:all', packed]));

test.each(NAMES)('%s packs whole, and passes publint and are-the-types-wrong', async (name) => {
  const files = (await run(folder, ['tar', '-tzf', tarballOf(name)])).split('\n');
  expect(files).toEqual(expect.arrayContaining(['package/README.md', 'package/LICENSE']));
  expect(files.some((file) => file.endsWith('.d.ts'))).toBe(true);
  const bytes = new Uint8Array(readFileSync(tarballOf(name)));
  expect((await publint({ pack: { tarball: bytes.buffer }, level: 'warning' })).messages).toEqual([]);
  // The command has nothing to import.
  if (name === '@trefoil/cli') return;
  const { problems } = await checkPackage(createPackageFromTarballData(bytes));
  // The packages are ES modules with `exports`.
  expect(problems.filter(({ resolutionKind }) => !['node10', 'node16-cjs'].includes(resolutionKind))).toEqual(
    [],
  );
});

describe.each(['npm', 'pnpm'])('under %s', (manager) => {
  const project = join(folder, manager);
  beforeAll(async () => {
    const overrides = NAMES.map((name) => `  '${name}': file:${tarballOf(name)}`);
    const workspace = ['allowBuilds: { webgpu: true }', 'overrides:', ...overrides].join('\n');
    createProject(manager, manager === 'pnpm' ? { 'pnpm-workspace.yaml': workspace } : {});
    await run(project, [
      ...(manager === 'npm' ? ['npm', 'install'] : [...PNPM, 'add']),
      ...NAMES.map(tarballOf),
    ]);
  });

  test('every entry and the command work in Node.js', () =>
    expectToWorkInNode(project, '@trefoil', ['reduction', '--n=4096']));
  test("a user's code checks, with Trefoil's declarations", () => expectTypes(project, '@trefoil'));
  test('Vite builds a page with no plugin', () => expectToWorkInVite(project, '@trefoil'));

  test('a bundle of sum alone is small', async () => {
    const source =
      "import { sum } from '@trefoil/reduction'; sum(Float32Array.of(1, 2), { backend: 'wasm' }).then(String).then(console.log);";
    const { printed, modules, gzippedBytes } = await bundle(project, source);
    console.log(`sum alone, with all three backends: ${gzippedBytes} bytes gzipped`);
    expect(printed).toBe('3\n');
    expect(gzippedBytes).toBeLessThan(40_000);
    expect(modules.filter((id) => !/node_modules\/@trefoil\/(?!oracle)|page\.js$|^\0/.test(id))).toEqual([]);
  });
});
