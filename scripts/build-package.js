// Builds the package in the working directory: embeds its WGSL and AssemblyScript, then runs tsc.
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { embedShaders } from './embed-shaders.js';
import { webGpuTypes } from './webgpu-types.js';

const GENERATED = join('src', 'generated');
const ASSEMBLY_ENTRY = 'assembly/index.ts';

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
 * @param {boolean} shared
 * @returns {Promise<string>} the module in base64
 */
async function compileAssembly(shared) {
  const { default: asc } = await import('assemblyscript/asc');
  const flags = ['-O3', '--converge', '--noAssert', '--runtime', 'stub', '--enable', 'simd'];
  const memory = ['--importMemory', '--noExportMemory', '--maximumMemory', '65536'];
  if (shared) memory.push('--sharedMemory', '--enable', 'threads');
  let base64 = '';
  const { error, stderr } = await asc.main([ASSEMBLY_ENTRY, '-o', 'module.wasm', ...flags, ...memory], {
    // Source that is TypeScript too imports the types that AssemblyScript has built in.
    readFile: (name) =>
      existsSync(name) ? readFileSync(name, 'utf8').replace(/^import type .*$/gm, '') : null,
    writeFile: (_, contents) => {
      base64 = Buffer.from(contents).toString('base64');
    },
  });
  if (error) throw new Error(`${error.message}\n${stderr}`);
  return base64;
}

for (const stale of ['dist', GENERATED]) rmSync(stale, { recursive: true, force: true });
for (const entry of readdirSync('src', { withFileTypes: true })) {
  const lines = entry.isDirectory() ? await embedShaders(join('src', entry.name)) : [];
  if (lines.length > 0) writeGenerated(`${entry.name}-wgsl.ts`, lines);
}
if (existsSync(ASSEMBLY_ENTRY)) {
  const builds = { unshared: await compileAssembly(false), shared: await compileAssembly(true) };
  writeGenerated('wasm.ts', [`export const embedded = ${JSON.stringify(builds)};`]);
}
const { name } = JSON.parse(readFileSync('package.json', 'utf8'));
if (name === '@trefoil/core') writeGenerated('webgpu.ts', webGpuTypes());
// An installed command has no repository around it.
if (name === '@trefoil/cli') {
  cpSync(new URL('../manifests', import.meta.url), join('dist', 'manifests'), { recursive: true });
}
process.exitCode = spawnSync('tsc', { stdio: 'inherit', shell: true }).status ?? 1;
