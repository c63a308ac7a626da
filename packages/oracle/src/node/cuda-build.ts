// Builds harness/host.cu around a user's file.
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { TrefoilError } from '@trefoil/core';
import type { Failure } from '../contract/failure.js';

/** The file's own host code is dropped, so that it need not link. */
const FLAGS = [
  '-O2',
  '-lineinfo',
  '-arch=native',
  '-Xcompiler',
  '-ffunction-sections',
  '-Xlinker',
  '--gc-sections',
];
const MAX_ERRORS = 5;

let root: string | undefined;

/** A program outlives its runner's `close`, after which the runner may be called again. */
function newFolder(): string {
  if (!root) {
    const own = mkdtempSync(join(tmpdir(), 'trefoil-cuda-'));
    process.once('exit', () => rmSync(own, { recursive: true, force: true }));
    root = own;
  }
  return mkdtempSync(join(root, 'build-'));
}

/** Each of `steps` is a C++ statement on `request`. Gives the program's path. */
export async function buildHarness(
  file: string,
  source: string,
  steps: readonly string[],
  flags: readonly string[],
  signal?: AbortSignal,
): Promise<string | Failure[]> {
  const folder = newFolder();
  const text = [
    '#define main trefoil_unused_main',
    `#line 1 ${JSON.stringify(basename(file))}`,
    source,
    '#undef main',
    '#line 1 "host.cu"',
    readFileSync(new URL('../../harness/host.cu', import.meta.url), 'utf8'),
    'void trefoil_host::step(int trefoil_step, Request& request) {',
    '#line 1 "the launch"',
    ...steps.map((step, i) => `if (trefoil_step == ${i}) ${step};`),
    '}',
  ];
  writeFileSync(join(folder, 'port.cu'), text.join('\n'));
  const isReplaced = (flag: string): boolean =>
    flag.startsWith('-arch') && flags.some((own) => /^--?(arch|gpu-arch|gencode)/.test(own));
  const args = [
    ...FLAGS.filter((flag) => !isReplaced(flag)),
    '-I.',
    ...flags,
    join(folder, 'port.cu'),
    '-o',
    join(folder, 'port'),
  ];
  try {
    await promisify(execFile)('nvcc', args, { cwd: dirname(file), signal, maxBuffer: 2 ** 26 });
    return join(folder, 'port');
  } catch (error) {
    const { code, stderr = '' } = error as { code?: string; stderr?: string };
    if (code === 'ENOENT')
      throw new TrefoilError('backend-unavailable', 'the port needs nvcc, which is not in PATH');
    const lines = stderr.split('\n').filter((line) => /\berror\b|fatal|undefined reference/.test(line));
    return (lines.length > 0 ? lines.slice(0, MAX_ERRORS) : [stderr]).map((line) => ({
      message: `the port does not compile: ${line.trim()}`,
      kind: 'did-not-load',
    }));
  }
}
