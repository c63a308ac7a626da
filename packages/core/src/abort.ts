import { throwIfAborted } from './pausable.js';

/** All waits on a signal share one listener, since Node.js warns at the eleventh. */
const waitersOf = new WeakMap<EventTarget, Set<() => void>>();

function wakeAll({ target }: Event): void {
  for (const wake of waitersOf.get(target as EventTarget) ?? []) wake();
}

/** Rejects as soon as `signal` aborts. What `promise` stands for cannot be cancelled, so it is left to end unseen. */
export async function unlessAborted<Result>(
  promise: Promise<Result>,
  signal: AbortSignal | undefined,
): Promise<Result> {
  if (!signal?.addEventListener) return promise;
  const waiters = waitersOf.get(signal) ?? new Set();
  waitersOf.set(signal, waiters);
  let wake = (): void => {};
  const woken = new Promise<void>((resolve) => {
    wake = () => resolve();
  });
  promise.then(wake, wake);
  if (!signal.aborted) {
    if (waiters.add(wake).size === 1) signal.addEventListener('abort', wakeAll);
    await woken;
    waiters.delete(wake);
    if (waiters.size === 0) signal.removeEventListener('abort', wakeAll);
  }
  throwIfAborted(signal);
  return promise;
}
