// Dawn gives a destroyed buffer's memory back only once a later submission has ended. A call that has no memory
// makes no valid submission, so without an empty one the device would stay full for good.
import { TrefoilError } from '@trefoil/core';
import { poolOf } from './buffer-pool.js';
import type { ErrorWatch } from './error-watch.js';

/** Memory passes through several of Dawn's queues, one for each submission that ends. Up to three are seen. */
const RECLAIM_ROUNDS = 4;

const ranOut = new WeakSet<GPUDevice>();

export function releaseBuffers(device: GPUDevice, buffers: readonly GPUBuffer[]): void {
  for (const buffer of buffers) buffer.destroy();
  if (buffers.length > 0) device.queue.submit([]);
}

/** If `error` is a lack of memory, idle buffers go, and `reclaimMemory` then knows of it. */
export function noteShortage(device: GPUDevice, error: unknown): void {
  if (!(error instanceof TrefoilError && error.code === 'out-of-memory')) return;
  ranOut.add(device);
  poolOf(device).trim(0);
}

/** After a shortage, waits for the memory of all that anyone has destroyed since. */
export async function reclaimMemory(device: GPUDevice, watch: ErrorWatch): Promise<void> {
  if (!ranOut.delete(device)) return;
  for (let round = 0; round < RECLAIM_ROUNDS; round++) {
    device.queue.submit([]);
    await watch.settle(device.queue.onSubmittedWorkDone());
  }
}
