import { isFloatType } from '@trefoil/core';
import { getWasmRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { roundOnce } from '../cpu/rounding.js';
import { embedded } from '../generated/wasm.js';
import { isExtremum, type Result } from '../job.js';
import { Blocks, type Kernels, type WasmJob } from './blocks.js';
import { extremum, floatDot, floatSumOrMean, integerDot, integerSum, variance } from './operations.js';

function runWasm(blocks: Blocks, job: WasmJob): Result {
  const { operation, type, count } = job;
  if (isExtremum(operation)) return extremum(blocks, job);
  if (operation === 'variance') return variance(blocks, job);
  if (operation === 'dot') return isFloatType(type) ? floatDot(blocks, job) : integerDot(blocks, job);
  if (isFloatType(type)) return floatSumOrMean(blocks, job);
  return operation === 'sum' ? integerSum(blocks, job) : roundOnce(integerSum(blocks, job), 0, count);
}

export async function loadWasm(runtime: WasmRuntime = getWasmRuntime()): Promise<(job: WasmJob) => Result> {
  const blocks = new Blocks(runtime, await runtime.instantiate<Kernels>(embedded));
  return (job) => runWasm(blocks, job);
}
