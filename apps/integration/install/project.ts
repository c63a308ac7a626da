// An empty project outside the checkout, as a stranger would have it.
import { execFile } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build } from 'vite';
import { afterAll, expect } from 'vitest';
import { ENTRIES, ROOT } from '../../../scripts/published.js';

export const folder = mkdtempSync(join(tmpdir(), 'trefoil-install-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** PATH without pnpm or the checkout's programs. A folder that has pnpm is replaced by links to all else in it. */
function strangersPath() {
  const folders = process.env.PATH.split(delimiter).filter((path) => !path.includes('node_modules'));
  return folders.map((path, i) => {
    if (!existsSync(join(path, 'pnpm'))) return path;
    const links = join(folder, `bin-${i}`);
    mkdirSync(links);
    for (const name of readdirSync(path))
      if (!/^pnp?[mx]?$/.test(name)) symlinkSync(join(path, name), join(links, name));
    return links;
  });
}

const inherited = Object.entries(process.env).filter(
  ([name]) =>
    !/^(npm_(execpath|command|lifecycle|package|config_user_agent)|pnpm_|NODE_PATH|NODE_ENV|INIT_CWD)/i.test(
      name,
    ),
);
const env = { ...Object.fromEntries(inherited), PATH: strangersPath().join(delimiter) };

export const PNPM = [
  'npx',
  '-y',
  JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).packageManager,
];

/** Gives stdout. A failure shows all that was printed. */
export function run(cwd, [program, ...args]) {
  return promisify(execFile)(program, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)),
  );
}

export function createProject(name, files = {}) {
  const project = join(folder, name);
  mkdirSync(project);
  for (const [file, text] of Object.entries({
    'package.json': '{ "private": true, "type": "module" }',
    ...files,
  }))
    writeFileSync(join(project, file), text);
  return project;
}

/** `scope` is what stands for `@trefoil` in the project's imports. Without `sample`, all run. */
export async function expectToWorkInNode(project, scope, sample = []) {
  const specifiers = ENTRIES.map(({ specifier }) => specifier.replace('@trefoil', scope)).filter(
    (name) => !name.endsWith('/vitest'),
  );
  writeFileSync(
    join(project, 'main.js'),
    `for (const specifier of ${JSON.stringify(specifiers)}) await import(specifier);
    const { sum } = await import('${scope}/reduction');
    for (const backend of ['reference', 'wasm', 'webgpu']) console.log(await sum(Int32Array.of(1, 2), { backend }));`,
  );
  expect(await run(project, ['node', 'main.js'])).toMatch(/^(.*3n.*\n){3}$/);
  const { passed, runs } = JSON.parse(
    await run(project, ['npx', '--no', 'trefoil', 'run', ...sample, '--json']),
  );
  expect([passed, runs.length]).toEqual([true, sample.length > 0 ? 3 : 21]);
  await run(project, ['npx', '--no', 'trefoil', 'init', 'sum', '--language', 'typescript']);
  const check = ['check', 'sum', '--module', 'sum.ts', '--supports', 'count <= 300', '--json'];
  expect(JSON.parse(await run(project, ['npx', '--no', 'trefoil', ...check])).verdict).toBe('pass');
}

/** Builds a page's script with no plugin, and runs it. Gives what it printed, and the modules and size of all its chunks. */
export async function bundle(project, source) {
  const outDir = mkdtempSync(join(project, 'site-'));
  writeFileSync(join(project, 'page.js'), source);
  const options = {
    outDir,
    modulePreload: false,
    target: 'es2023',
    rolldownOptions: { input: join(project, 'page.js') },
  };
  const { output } = await build({ root: project, configFile: false, logLevel: 'error', build: options });
  const modules = output.flatMap((chunk) => chunk.moduleIds ?? []);
  const gzippedBytes = output.reduce(
    (bytes, chunk) => bytes + gzipSync(chunk.code ?? chunk.source).length,
    0,
  );
  return {
    modules,
    gzippedBytes,
    printed: await run(outDir, ['node', output.find((chunk) => chunk.isEntry).fileName]),
  };
}

export async function expectToWorkInVite(project, scope) {
  const { printed } = await bundle(
    project,
    `import { filter } from '${scope}/aggregated-atomics';
    import { csrFromTriplets, solve } from '${scope}/conjugate-gradient';
    import { convolve } from '${scope}/convolution';
    import { segmentImage } from '${scope}/segmentation-tree';
    const [on, data] = [{ backend: 'wasm' }, Uint8Array.of(1, 2, 8, 9)];
    const image = { data, width: 4, height: 1 };
    Promise.all([
      filter(data, { gt: 2 }, on),
      solve(csrFromTriplets({ rowCount: 1, rows: [0], columns: [0], values: [4] }), [8], on).then(({ x }) => x),
      convolve(image, { ...on, kernelX: [2] }).then(({ data }) => data),
      segmentImage(image, on).then(({ segmentCounts }) => segmentCounts),
    ]).then((results) => console.log(results.join(' ')));`,
  );
  expect(printed).toBe('8,9 2 2,4,16,18 1,2\n');
}
