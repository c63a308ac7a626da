// Runs an unedited Node.js program with the sanitizer as its WebGPU.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, show, TrefoilError } from '@trefoil/core';
import { type Finding, mergeFindings } from '../findings.js';
import { createSanitizer, type SanitizerOptions, type SanitizerProgress } from '../sanitizer.js';
import {
  DISPATCHES_FILE,
  PROGRESS_FILE,
  SETTINGS_VARIABLE,
  type Settings,
  type ThreadReport,
} from './settings.js';

export interface ProgramOptions extends Omit<SanitizerOptions, 'onChange' | 'onProgress'> {
  /** Where the program's stdout goes. It shares this process's other streams. */
  stdout?: 'stdout' | 'stderr' | undefined;
  /** Told every five seconds while there is WebGPU work. */
  onProgress?: ((progress: SanitizerProgress & { dispatches: number }) => void) | undefined;
  /** Ends the program, and still gives a report. The reason may be the name of the signal to send. */
  signal?: AbortSignal | undefined;
}

export interface ProgramReport {
  /** As a shell would give it. */
  status: number;
  dispatches: number;
  findings: Finding[];
  allowed: Finding[];
  unsupported: string[];
}

const PRELOAD = new URL('./preload.js', import.meta.url).href;
const PROGRESS_MS = 5000;

const readJson = <Value>(path: string): Value => JSON.parse(readFileSync(path, 'utf8'));

function dispatchesIn(folder: string): number {
  return statSync(join(folder, DISPATCHES_FILE), { throwIfNoEntry: false })?.size ?? 0;
}

async function statusOf(
  command: readonly string[],
  settings: Settings,
  { stdout, signal }: ProgramOptions,
): Promise<number> {
  const child = spawn(command[0], command.slice(1), {
    stdio: [0, stdout === 'stderr' ? 2 : 1, 2],
    env: {
      ...process.env,
      NODE_OPTIONS: `--import=${PRELOAD} ${process.env.NODE_OPTIONS ?? ''}`.trim(),
      [SETTINGS_VARIABLE]: JSON.stringify(settings),
    },
  });
  const end = (): boolean => child.kill(signal?.reason in constants.signals ? signal?.reason : 'SIGTERM');
  signal?.addEventListener('abort', end);
  try {
    const [status, cause] = await once(child, 'exit');
    return status ?? 128 + constants.signals[cause as NodeJS.Signals];
  } catch (error) {
    const reason =
      (error as NodeJS.ErrnoException).code === 'ENOENT' ? 'there is no such program' : messageOf(error);
    throw new TrefoilError('invalid-argument', `${show(command[0])} did not start: ${reason}`);
  } finally {
    signal?.removeEventListener('abort', end);
  }
}

/** `command` is the program and its arguments. No shell reads it. */
export async function sanitizeProgram(
  command: readonly string[],
  given: ProgramOptions = {},
): Promise<ProgramReport> {
  const { stdout, onProgress, signal, ...options } = given;
  // Bad options are refused here, and not in the program.
  createSanitizer(options);
  if (!command[0]) throw new TrefoilError('invalid-argument', 'the command names no program');
  signal?.throwIfAborted();
  const folder = mkdtempSync(join(tmpdir(), 'trefoil-sanitize-'));
  const timer = setInterval(() => {
    const path = join(folder, PROGRESS_FILE);
    if (!existsSync(path)) return;
    onProgress?.({ ...readJson<SanitizerProgress>(path), dispatches: dispatchesIn(folder) });
    rmSync(path);
  }, PROGRESS_MS);
  try {
    const status = await statusOf(command, { folder, options }, given);
    const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
    const threads = names.sort().map((name) => readJson<ThreadReport>(join(folder, name)));
    return {
      status,
      dispatches: dispatchesIn(folder),
      findings: mergeFindings(threads.flatMap(({ findings }) => findings)),
      allowed: mergeFindings(threads.flatMap(({ allowed }) => allowed)),
      unsupported: [...new Set(threads.flatMap(({ unsupported }) => unsupported))],
    };
  } finally {
    clearInterval(timer);
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
