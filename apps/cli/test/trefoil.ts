import { execFile, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, vi } from 'vitest';
import { isThorough } from '../../../test-support/backends.js';
import { runProgram } from '../dist/program.js';

export const bin = fileURLToPath(new URL('../bin/trefoil.js', import.meta.url));

/** The command's working folder. */
export const folder = mkdtempSync(join(tmpdir(), 'trefoil-test-'));
afterAll(() => rmSync(folder, { recursive: true }));

export function save(name, contents) {
  writeFileSync(join(folder, name), contents);
  return name;
}

const wordsOf = (args) => (Array.isArray(args) ? args : args.split(' '));

export function trefoil(args, { env, input, nodeFlags = [] } = {}) {
  const options = { cwd: folder, env: { ...process.env, ...env }, input, encoding: 'utf8', timeout: 120_000 };
  return spawnSync(process.execPath, [...nodeFlags, bin, ...wordsOf(args)], options);
}

const SHELL = {
  cwd: folder,
  env: { ...process.env, TEST_NODE: process.execPath, TEST_BIN: bin },
  encoding: 'utf8',
};
const scriptOf = (command) => ['-c', `trefoil() { "$TEST_NODE" "$TEST_BIN" "$@"; }; ${command}`];

/** Runs a command as a user who pastes it would. */
export function paste(command) {
  return spawnSync('sh', scriptOf(command), SHELL);
}

/** The same, while other tests go on: a whole check takes half a minute. */
export function pasteAside(command) {
  return new Promise((resolve) =>
    execFile('sh', scriptOf(command), SHELL, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    ),
  );
}

/** As `trefoil`, but in this process unless the run is thorough: starting one costs more than most commands do. */
export async function trefoilHere(args) {
  return isThorough ? trefoil(args) : trefoilInProcess(args);
}

/** For tests that make hundreds of calls, or that plant a fault in this process. */
export async function trefoilInProcess(args) {
  const written = { stdout: '', stderr: '' };
  const spies = Object.keys(written).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((text) => {
      written[name] += text;
      return true;
    }),
  );
  const home = process.cwd();
  process.chdir(folder);
  try {
    await runProgram(wordsOf(args));
    return { status: process.exitCode ?? 0, ...written };
  } finally {
    process.exitCode = undefined;
    process.chdir(home);
    for (const spy of spies) spy.mockRestore();
  }
}

function parseJson({ status, stdout, stderr }) {
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

export function json(args, options) {
  return parseJson(trefoil([...wordsOf(args), '--json'], options));
}

export async function jsonHere(args) {
  return parseJson(await trefoilHere([...wordsOf(args), '--json']));
}

export async function jsonInProcess(args) {
  return parseJson(await trefoilInProcess([...wordsOf(args), '--json']));
}

export async function expectRefusal(args, cause) {
  const { status, stdout, stderr } = await trefoilHere(args);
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
