// Some commands have both files to remove and seconds of synchronous work, during which no handler can run.
// They run in a second process, while this one waits for a signal.
import { fork, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { fstatSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discard } from './discard.js';
import { dieOf, SIGNALS } from './interrupt.js';

const SUPERVISED = ['check', 'cases'];
/** Set for the second process, to the temporary folder that it has to itself. */
const MARK = 'TREFOIL_SUPERVISED';
/** How long the command has to end its ports by itself. Failing that, they notice that it is gone. */
const GRACE_MS = 50;

let isSupervised = false;

export function hasSupervisor(): boolean {
  return isSupervised && process.connected;
}

/** Call it before the temporary file or folder is made. */
export function tellSupervisor(temporaryPath: string): void {
  if (hasSupervisor()) process.send?.(temporaryPath);
}

/** With no folder to be had, the command reports that itself, if it needs one. */
function makeOwnFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), 'trefoil-'));
  } catch {
    return '';
  }
}

function isOpen(descriptor: number): boolean {
  try {
    return Boolean(fstatSync(descriptor));
  } catch {
    return false;
  }
}

/** A shell's <(command) names a descriptor, which a child has only if it is passed on. */
function stdioFor(args: readonly string[]): StdioOptions {
  const named = args.map((arg) => Number(/\/(?:dev|proc\/self)\/fd\/(\d+)$/.exec(arg)?.[1] ?? 0));
  const passed = [0, 1, 2, ...named.filter(isOpen)];
  const stdio = Array.from({ length: Math.max(...passed) + 1 }, (_, at) =>
    passed.includes(at) ? at : ('ignore' as const),
  );
  return [...stdio, 'ipc'];
}

async function supervise(args: readonly string[]): Promise<void> {
  let caught: NodeJS.Signals | undefined;
  const stop = (signal: NodeJS.Signals): void => {
    caught ??= signal;
    child.kill(signal);
    setTimeout(() => child.kill('SIGKILL'), GRACE_MS);
  };
  for (const signal of SIGNALS) process.on(signal, stop);
  const folder = makeOwnFolder();
  const temporaries = folder ? [folder] : [];
  const folders = folder && { [process.platform === 'win32' ? 'TEMP' : 'TMPDIR']: folder };
  const child = fork(process.argv[1], args, {
    stdio: stdioFor(args),
    env: { ...process.env, ...folders, [MARK]: folder },
  });
  child.on('message', (path) => temporaries.push(path as string));

  const [status, signal] = await once(child, 'close');
  temporaries.forEach(discard);
  for (const name of SIGNALS) process.off(name, stop);
  if (caught ?? signal) dieOf(caught ?? signal);
  process.exitCode = status;
}

/** Runs the command here, or in a second process that comes here in its turn. */
export async function runInterruptibly(args: readonly string[], run: () => Promise<void>): Promise<void> {
  const folder = process.send && process.env[MARK];
  if (folder === undefined) return SUPERVISED.includes(args[0]) ? supervise(args) : run();
  // A port may run this command too.
  delete process.env[MARK];
  isSupervised = true;
  // The supervisor was killed outright.
  const leave = (): void => {
    if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    process.exit(1);
  };
  process.once('disconnect', leave);
  process.channel?.unref();
  if (!process.connected) leave();
  return run();
}
