import { rmSync } from 'node:fs';
import { mkdtemp, rm, statfs } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, type NumericArray, TrefoilError } from '@trefoil/core';
import { checkOptionNames, type ForeignNames, invalidArgument, tagOf } from '@trefoil/core/internal';
import { firstChange, modification, type Outcome, type Runner, type RunOptions } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { fieldsOf, requireSignature } from '../contract/signature.js';
import type { AsyncContract } from '../contract/types.js';
import { type CaseFile, readArray, readArrayHeader, readOutput, writeCase } from './case-folder.js';
import { watchForMissingCuda } from './missing-cuda.js';
import { crashOf, type Exit, PortProcess } from './port-process.js';

/** Windows takes a command line of 8,191 characters. */
const BATCH_SIZE = process.platform === 'win32' ? 64 : 128;
/** A POSIX shell's statuses for a command that it cannot run or cannot find, and cmd's. */
const NOT_STARTED = [126, 127, 9009];

/** The words of `spawn` and of Python's subprocess. */
const PROCESS_NAMES: ForeignNames = {
  ...Object.fromEntries(['args', 'cwd', 'env'].map((word) => [word, 'left out: say it in the command'])),
  timeout: 'left out: give timeoutMs to check',
  timeoutms: 'left out: give it to check',
};

/** While a hang is narrowed down, a batch gets so many times as long as the slowest that ended. */
const HANG_FACTOR = 4;
const LEAST_HANG_MS = 1000;

/** The command is the user's own shell text. The folders are arguments, and never text for the shell. */
function start(command: string, folders: readonly string[]): PortProcess {
  if (process.platform !== 'win32')
    return new PortProcess('/bin/sh', ['-c', `${command} "$@"`, 'sh', ...folders]);
  return new PortProcess(`${command} ${folders.map((folder) => `"${folder}"`).join(' ')}`, [], {
    shell: true,
  });
}

/** The shell tells of a signal by a status above 128. */
function behindShell(exit: Exit): Exit {
  const signal = {
    132: 'SIGILL',
    134: 'SIGABRT',
    135: 'SIGBUS',
    136: 'SIGFPE',
    137: 'SIGKILL',
    139: 'SIGSEGV',
  }[exit.status ?? 0];
  return signal ? { ...exit, signal } : exit;
}

function noRoom(why: string, cause?: unknown): TrefoilError {
  const message = `the port's cases are kept in ${tmpdir()}, but ${why}; set TMPDIR to another folder`;
  return new TrefoilError('limit-exceeded', message, { cause });
}

function refuseFolder(cause: NodeJS.ErrnoException): never {
  if (!cause.syscall) throw cause;
  throw noRoom(cause.code === 'ENOSPC' ? 'the disk is full' : messageOf(cause), cause);
}

/** A port that had no room for its outputs is neither right nor wrong. */
async function requireRoom(root: string): Promise<void> {
  const disk = await statfs(root).catch(() => undefined);
  // Some file systems give 0 for every count.
  if (disk && ((disk.blocks > 0 && disk.bavail === 0) || (disk.files > 0 && disk.ffree === 0)))
    throw noRoom('the disk is full');
}

async function modifiedInputs<Input extends object>(
  contract: AsyncContract<Input, object>,
  folder: string,
  input: Input,
): Promise<Failure[]> {
  const failures: Failure[] = [];
  for (const name of Object.keys(requireSignature(contract).inputs)) {
    const before = fieldsOf<NumericArray>(input)[name];
    const path = join(folder, `${name}.npy`);
    const after = await readArrayHeader(path)
      .then(async ({ count }) => (count === before.length ? (await readArray(path)).data : undefined))
      .catch(() => undefined);
    const isAlike = after?.length === before.length && tagOf(after) === tagOf(before);
    failures.push(...modification(name, isAlike ? firstChange(before, after) : 0));
  }
  return failures;
}

/** A command that gets case folders, many at once since it may start slowly. `options` go into each case.json. */
export function programPort<Input extends object>(
  contract: AsyncContract<Input, object>,
  command: string,
  settings: Pick<CaseFile, 'options'> = {},
): Runner<Input> {
  checkOptionNames(settings, ['options'], PROCESS_NAMES);
  const { options } = settings;
  requireSignature(contract);
  if (typeof command !== 'string' || !command.trim())
    throw invalidArgument('command', command, 'a command line');
  let [hasRun, slowestMs] = [false, 0];
  const requireCuda = watchForMissingCuda();

  /** `fault` is what went wrong with the process, and `outcomes` end before the first case that lacks a file. */
  async function runIn(
    root: string,
    inputs: readonly Input[],
    limits: RunOptions,
  ): Promise<{ outcomes: Outcome[]; fault?: Outcome }> {
    const folders = inputs.map((_, i) => join(root, String(i)));
    for (const [i, input] of inputs.entries())
      await writeCase(folders[i], contract, input, { options }).catch(refuseFolder);
    const startMs = performance.now();
    const own = start(command.trim(), folders);
    // Its end waits for the last of what it printed.
    const ended = new Promise<Exit>((resolve, reject) => own.whenExited(resolve, reject)).finally(() =>
      own.end(),
    );
    const seen = await own.watch(ended, inputs.length, limits).finally(() => own.end());
    const { printed } = own;
    if ('result' in seen && !hasRun && NOT_STARTED.includes(seen.result.status ?? 0)) {
      requireCuda(printed, false);
      throw new TrefoilError('invalid-argument', `the command did not start: ${printed ?? command}`);
    }
    hasRun = true;
    if ('result' in seen) slowestMs = Math.max(slowestMs, performance.now() - startMs);
    const cause =
      'failure' in seen
        ? [seen.failure]
        : seen.result.status === 0
          ? []
          : [crashOf(behindShell(seen.result))];

    const outcomes: Outcome[] = [];
    for (const [i, folder] of folders.entries()) {
      const { output, failures } = await readOutput(
        contract,
        (name) => join(folder, `${name}.npy`),
        inputs[i],
      );
      if (!output || (cause.length > 0 && i === folders.length - 1)) {
        requireCuda(printed, false);
        await requireRoom(root);
        const notes =
          i > 0 && cause.length === 0
            ? [`the program ended with outputs in ${i} of the ${folders.length} folders that it was given`]
            : [];
        return { outcomes, fault: { failures: cause.length > 0 ? cause : failures, printed, notes } };
      }
      const modified = await modifiedInputs(contract, folder, inputs[i]);
      outcomes.push({ output, failures: modified, printed: inputs.length === 1 ? printed : undefined });
    }
    requireCuda(printed, true);
    return { outcomes };
  }

  async function run(inputs: readonly Input[], limits: RunOptions): Promise<Outcome[]> {
    const root = await mkdtemp(join(tmpdir(), 'trefoil-cases-')).catch(refuseFolder);
    const removeNow = (): void => rmSync(root, { recursive: true, force: true });
    process.once('exit', removeNow);
    const { outcomes, fault } = await runIn(root, inputs, limits).finally(async () => {
      await rm(root, { recursive: true, force: true });
      process.off('exit', removeNow);
    });
    if (!fault) return outcomes;
    // A program that writes its outputs last, or that fails at its exit, does not show which case it fell over.
    const isUnclear = inputs.length > 1 && (outcomes.length === 0 || outcomes.length === inputs.length - 1);
    const { kind } = fault.failures[0];
    if (!isUnclear || (kind !== 'crashed' && kind !== 'timed-out') || limits.signal?.aborted)
      return [...outcomes, fault];
    const limitMs =
      kind === 'crashed' ? limits.limitMs : Math.min(limits.limitMs, LEAST_HANG_MS + HANG_FACTOR * slowestMs);
    const found: Outcome[] = [];
    for (const half of [inputs.slice(0, inputs.length >> 1), inputs.slice(inputs.length >> 1)]) {
      found.push(...(await run(half, { ...limits, limitMs })));
      if (!found[found.length - 1].output) return found;
    }
    fault.notes = [
      `it did so on a batch of ${inputs.length} cases, but on neither half, so this input may pass alone`,
    ];
    return [...outcomes, fault];
  }

  // Each run has a new process, so there is nothing to end.
  return { batchSize: BATCH_SIZE, run, close: async () => {} };
}
