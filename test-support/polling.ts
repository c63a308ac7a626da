// Dawn waits for the device by calling setImmediate without pause, which takes a core from a software adapter.

/** Most waits end sooner, and a rest would only lengthen them. */
const SPIN_MS = 2;
const REST_MS = 1;
/** A longer gap between two polls means that other code ran, so a new wait has begun. */
const GAP_MS = 0.2;

/** Makes this process sleep between the polls of a long wait. */
export function restBetweenPolls(): void {
  const original = globalThis.setImmediate;
  const cell = new Int32Array(new SharedArrayBuffer(4));
  let [waitStart, lastPoll] = [0, 0];
  const poll = (callback: () => void): void => {
    const now = performance.now();
    if (now - lastPoll > GAP_MS) waitStart = now;
    if (now - waitStart > SPIN_MS) Atomics.wait(cell, 0, 0, REST_MS);
    callback();
    lastPoll = performance.now();
  };
  globalThis.setImmediate = new Proxy(original, {
    apply(_, __, args: Parameters<typeof original>) {
      const isDawns = String(args[0]) === 'function () { [native code] }';
      return isDawns ? original(poll, args[0]) : original(...args);
    },
  });
}
