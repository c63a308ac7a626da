// Which backend `auto` takes. The rates are rough, from an H100 and its host.
import type { Backend, Options } from '@trefoil/core';
import { wasmOrGpuFirst } from '@trefoil/core/internal';
import { bytesOf, rowLengthOf, type Task } from './job.js';

/** Below this many products a plain loop ends before a WASM call has set out. */
const WASM_FROM_PRODUCTS = 4000;
const WASM_MS_PER_PRODUCT = 1e-7;
const GPU_MS_PER_BYTE = 1.5e-7;

export function fastestFirst(task: Task, options: Options): Backend[] {
  const { kernelX, kernelY, width, height } = task;
  const sampleCount = rowLengthOf(task) * height;
  if (sampleCount * (kernelX.length + kernelY.length) < WASM_FROM_PRODUCTS) return ['reference'];

  const products = sampleCount * (Math.min(kernelX.length, 2 * width) + Math.min(kernelY.length, 2 * height));
  const bytes = sampleCount * (bytesOf(task.type) + bytesOf(task.outputType));
  return wasmOrGpuFirst(products * WASM_MS_PER_PRODUCT - bytes * GPU_MS_PER_BYTE, options);
}
