// With no handler, a signal ends the process at once, even in synchronous work. A handler waits for the event loop,
// so there is one only while something is left to clean up, and the work done meanwhile comes in short turns.
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';

export const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
export type Signal = (typeof SIGNALS)[number];

const cleanups = new Set<() => void>();

/** The latest first, as a program may be writing into an earlier one's folder. */
function cleanUp(): void {
  for (const cleanup of [...cleanups].reverse()) cleanup();
}

/** A shell stops its script only if the command died of the signal. The signal must have no listener. */
export function dieOf(signal: NodeJS.Signals): void {
  if (process.platform !== 'win32') process.kill(process.pid, signal);
  process.exit(128 + constants.signals[signal]);
}

function onSignal(signal: Signal): void {
  cleanUp();
  listen('off');
  dieOf(signal);
}

function listen(how: 'on' | 'off'): void {
  for (const signal of SIGNALS) process[how](signal, onSignal);
  process[how]('exit', cleanUp);
}

/** Lets a signal that came during synchronous work be handled. The first turn may end before the loop polls. */
export async function letSignalsRun(): Promise<void> {
  await setImmediate();
  await setImmediate();
}

/** `cleanup` runs if the process ends before the function that this gives is called. */
export function onInterrupt(cleanup: () => void): () => Promise<void> {
  if (cleanups.size === 0) listen('on');
  cleanups.add(cleanup);
  return async () => {
    // A signal that is caught and not yet handled would be lost with its listener.
    await letSignalsRun();
    cleanups.delete(cleanup);
    if (cleanups.size === 0) listen('off');
  };
}
