// What the recipes share.
import { type BufferSpec, forEach, type Step } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { OrderRange } from '../order.js';

/** What `badKey` holds when every key is in range. */
export const NO_INDEX = 0xffffffff;

/** As the shaders' `isWithin` takes it. */
export function wordsOf({ least, most }: OrderRange): number[] {
  return [least, least >> 32n, most, most >> 32n].map((word) => Number(BigInt.asUintN(32, word)));
}

/** Clears `table`, which is not empty, and sets `word` to `value`. */
export function reset(device: GPUDevice, table: BufferSpec, word: BufferSpec, value: number): Step {
  return forEach(device, 'reset', wgsl.reset, { length: table.size / 4, word: value }, { table, word });
}
