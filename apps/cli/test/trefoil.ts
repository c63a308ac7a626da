import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect } from 'vitest';

export const bin = fileURLToPath(new URL('../bin/trefoil.js', import.meta.url));

/** The command's working folder. */
export const folder = mkdtempSync(join(tmpdir(), 'trefoil-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name, contents) {
  writeFileSync(join(folder, name), contents);
  return name;
}

export function trefoil(args, { env, input, nodeFlags = [] } = {}) {
  const words = Array.isArray(args) ? args : args.split(' ');
  const options = { cwd: folder, env: { ...process.env, ...env }, input, encoding: 'utf8', timeout: 120_000 };
  return spawnSync(process.execPath, [...nodeFlags, bin, ...words], options);
}

export function json(args, options) {
  const { status, stdout, stderr } = trefoil(
    [...(Array.isArray(args) ? args : args.split(' ')), '--json'],
    options,
  );
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export function expectRefusal(args, cause) {
  const { status, stdout, stderr } = trefoil(args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^trefoil: .+\n$/);
  expect(stderr).toMatch(cause);
}

/** Node.js flags that put a module's text through `edit` as it loads, to plant a fault in the real command. */
export function withFault(module, edit) {
  const hooks = save(
    'hooks.mjs',
    `export async function load(url, context, next) {
      const loaded = await next(url, context);
      return url.endsWith(${JSON.stringify(module)}) ? { ...loaded, source: (${edit})(String(loaded.source)) } : loaded;
    }`,
  );
  const register = `import { register } from 'node:module'; register('./${hooks}', import.meta.url);`;
  return ['--import', `./${save('register.mjs', register)}`];
}
