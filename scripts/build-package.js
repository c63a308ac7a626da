// Builds the package in the working directory: embeds its WGSL and AssemblyScript, then runs tsc.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { embedShaders } from './embed-shaders.js';
import { webGpuTypes } from './webgpu-types.js';

const GENERATED = join('src', 'generated');
/** `assembly/index.ts` is a WASM module, and so is each `NAME-module.ts`, which a bundle can then leave out. */
const ASSEMBLY_ENTRY = /^(?:index|(.+-)module)\.ts$/;

/**
 * @param {string} name
 * @param {string[]} lines
 * @returns {void}
 */
function writeGenerated(name, lines) {
  mkdirSync(GENERATED, { recursive: true });
  writeFileSync(join(GENERATED, name), ['// Written by scripts/build-package.js.', ...lines, ''].join('\n'));
}

/**
 * @param {string} entry
 * @param {string[]} flags
 * @returns {Promise<Record<string, string | Uint8Array>>} the compiler's files, by name
 */
async function compileAssembly(entry, ...flags) {
  const { default: asc } = await import('assemblyscript/asc');
  const common = ['--noAssert', '--runtime', 'stub', '--enable', 'simd'];
  const memory = ['--importMemory', '--noExportMemory', '--maximumMemory', '65536'];
  /** @type {Record<string, string | Uint8Array>} */
  const files = {};
  const { error, stderr } = await asc.main(
    [`assembly/${entry}`, '-o', 'module.wasm', ...common, ...memory, ...flags],
    {
      // Source that is TypeScript too imports the types that AssemblyScript has built in.
      readFile: (name) =>
        existsSync(name) ? readFileSync(name, 'utf8').replace(/^import type .*$/gm, '') : null,
      writeFile: (name, contents) => {
        files[basename(name)] = contents;
      },
    },
  );
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return files;
}

for (const stale of ['dist', GENERATED]) rmSync(stale, { recursive: true, force: true });
for (const entry of readdirSync('src', { withFileTypes: true })) {
  const lines = entry.isDirectory() ? await embedShaders(join('src', entry.name)) : [];
  if (lines.length > 0) writeGenerated(`${entry.name}-wgsl.ts`, lines);
}
for (const entry of existsSync('assembly') ? readdirSync('assembly') : []) {
  const [isEntry, prefix = ''] = entry.match(ASSEMBLY_ENTRY) ?? [];
  if (!isEntry) continue;
  const build = async (/** @type {string[]} */ ...flags) =>
    Buffer.from((await compileAssembly(entry, '-O3', '--converge', ...flags))['module.wasm']).toString(
      'base64',
    );
  const [unshared, shared] = [await build(), await build('--sharedMemory', '--enable', 'threads')];
  // Bindings may add an allocator to the module, so their types come from a run of their own.
  const types = String((await compileAssembly(entry, '--bindings', 'esm'))['module.d.ts']);
  // The kernels are called without the compiler's glue, so an object is its address.
  const [functions] = types.split(/^(?:\/\*\*.*\n)?declare interface/m);
  writeGenerated(`${prefix}kernels.ts`, [functions.replace(/__Record\d+<\w+>/g, 'number')]);
  writeGenerated(`${prefix}wasm.ts`, [
    `export const embedded = ${JSON.stringify({ unshared, shared })};`,
    `export type Kernels = typeof import('./${prefix}kernels.js');`,
  ]);
}
const { name } = JSON.parse(readFileSync('package.json', 'utf8'));
if (name === '@trefoil/core') writeGenerated('webgpu.ts', webGpuTypes());
// An installed command has no repository around it.
if (name === '@trefoil/cli') {
  cpSync(new URL('../manifests', import.meta.url), join('dist', 'manifests'), { recursive: true });
}
process.exitCode = spawnSync('tsc', { stdio: 'inherit', shell: true }).status ?? 1;
