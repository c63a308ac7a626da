import { createRand } from '@trefoil/core';

export const DEFAULT_COUNT = 10_000_000;
export const BUCKETS = 5;
export const LOWEST: number = -(2 ** 31);

export interface Input {
  /** What the filter keeps or drops, too. */
  keys: Int32Array;
  values: Int32Array;
}

export function createInput(count: number): Input {
  const rand = createRand();
  const [keys, values] = [new Int32Array(count), new Int32Array(count)];
  for (let i = 0; i < count; i++) keys[i] = rand() % BUCKETS;
  for (let i = 0; i < count; i++) values[i] = rand();
  return { keys, values };
}
