import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect } from 'vitest';
import { installFromCondaForge } from '../../../scripts/conda-forge.js';
import { lavapipeWith } from '../../../scripts/lavapipe.js';
import { ROOT } from '../../../scripts/published.js';

export const CONTRACTS = join(import.meta.dirname, 'contracts.ts');

const folder = join(ROOT, 'apps/cli/starters/wgsl');
const starters = readdirSync(folder).map((file) => [
  basename(file, '.wgsl'),
  readFileSync(join(folder, file), 'utf8'),
]);

/** A module's text, which leaves its outcome in `verdicts`. */
export const SCRIPT = `import { checkAll } from ${JSON.stringify(CONTRACTS)};
  const verdicts = await checkAll(${JSON.stringify(Object.fromEntries(starters))}, ['wasm', 'webgpu']).catch((error) => ({ error: String(error) }));`;

/** The program, and an environment that gives it lavapipe. */
export function install(name) {
  const [prefix, driver] = [installFromCondaForge(name, [name]), lavapipeWith('8')];
  if (!prefix || !driver)
    throw new Error(`${name} and lavapipe come from conda-forge: this needs Linux and micromamba`);
  return { program: join(prefix, 'bin', name), env: { ...process.env, ...driver } };
}

export function expectAllToPass(verdicts) {
  expect(Object.entries(verdicts).filter(([, verdict]) => verdict !== 'pass')).toEqual([]);
  expect(verdicts).toMatchObject({ 'convolve on webgpu': 'pass', 'the starter of segment': 'pass' });
}
