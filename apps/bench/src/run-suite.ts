// Runs one suite and prints its outcome as JSON. Each gets a process of its own: once any ArrayBuffer has been
// detached, by a GPU mapping or by WASM memory growing, V8 runs the peers' typed-array loops at half speed.
import { isUnavailable, messageOf } from '@trefoil/core';
import type { Outcome } from './measurement.js';
import { SUITES } from './suites.js';

const [number, samples] = process.argv.slice(2).map(Number);
const { name, run } = SUITES[number];
const outcome: Outcome = { rows: [], skipped: [] };
const skip = (reason: string): void => void outcome.skipped.push(`${name}: ${reason}`);
const progress = (message: string): void => console.error(`${name}: ${message}`);

try {
  progress('starting');
  outcome.rows = await run({ samples, skip, progress });
} catch (error) {
  if (isUnavailable(error)) {
    skip(error.message);
  } else {
    progress(messageOf(error));
    process.exitCode = 1;
  }
}
console.log(JSON.stringify(outcome));
