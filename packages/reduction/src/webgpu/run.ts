import type { Options } from '@trefoil/core';
import { carrierOf, carrierTypeOf } from '@trefoil/core/internal';
import { runRecipe, type Target, targetFor } from '@trefoil/runtime-webgpu/internal';
import { extremumOfNothing, type Job, type Result } from '../job.js';
import { NO_INDEX } from '../parts/job.js';
import { reductionRecipe } from './recipe.js';
import { decodeResult, decodeTotals, mostAccurateResultOf } from './results.js';
import { STREAMED_CHUNK_BYTES } from './tuning.js';

/** Streams the inputs through one chunk's worth of device memory, so their size is not limited by the device's. */
async function runWebgpu(target: Target, job: Job): Promise<Result> {
  const { operation, type } = job;
  const resultType = mostAccurateResultOf(job);
  const recipe = reductionRecipe(target.device, job, resultType, STREAMED_CHUNK_BYTES);
  const value = await runRecipe(target, recipe, async (session, { buffers, bufferOf, submit }) => {
    for (const [number, chunk] of recipe.chunks.entries()) {
      for (const [i, name] of Object.keys(recipe.inputs).entries())
        await session.upload(buffers[name], carrierOf(job.inputs[i]), {
          type: carrierTypeOf(type),
          ...chunk,
        });
      // The last step goes with the last chunk's.
      const isLast = chunk === recipe.chunks.at(-1) && !job.isUnrounded;
      submit(recipe.steps.slice(number, isLast ? undefined : number + 1));
    }
    const { totals } = recipe.scratch;
    if (job.isUnrounded) return decodeTotals(type, await session.read(bufferOf(totals), totals.size));
    return decodeResult(resultType, await session.read(buffers.result, recipe.outputs.result.size));
  });
  return operation.startsWith('arg') && value === NO_INDEX ? extremumOfNothing(operation) : value;
}

export async function loadWebgpu(options: Options): Promise<(job: Job) => Promise<Result>> {
  const target = await targetFor(options);
  return (job) => runWebgpu(target, job);
}
