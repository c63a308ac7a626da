// The one-call functions on WebGPU. The values go to the device whole.
import type { AnyArray, Options } from '@trefoil/core';
import { carrierOf, carrierTypeOf, checkSumFits } from '@trefoil/core/internal';
import { runRecipe, targetFor } from '@trefoil/runtime-webgpu/internal';
import { decodeResult, mostAccurateResultOf, RESULT_BYTES } from '../webgpu/results.js';
import { axisRecipe } from './axis-recipe.js';
import { checkResults, createResults, type PartsJob } from './job.js';
import { segmentsRecipe } from './segments-recipe.js';

export async function loadPartsOnWebgpu(options: Options): Promise<(job: PartsJob) => Promise<AnyArray>> {
  const target = await targetFor(options);
  return (job) => {
    const [resultType, results] = [mostAccurateResultOf(job), createResults(job)];
    const recipe =
      'offsets' in job
        ? segmentsRecipe(target.device, job, resultType)
        : axisRecipe(target.device, job, resultType);
    return runRecipe(target, recipe, async (session, { buffers, submit }) => {
      await session.upload(buffers.values, carrierOf(job.values), {
        type: carrierTypeOf(job.type),
        count: job.count,
      });
      if ('offsets' in job) await session.upload(buffers.offsets, job.offsets);
      submit();
      const size = RESULT_BYTES[resultType];
      if (size === results.BYTES_PER_ELEMENT) {
        await session.readInto(results, buffers.result);
        return checkResults(job, results);
      }
      // The extrema of a narrow class, or sums of 128 bits.
      const bytes = await session.read(buffers.result, size * results.length);
      for (let part = 0; part < results.length; part++) {
        const result = decodeResult(resultType, new DataView(bytes, size * part));
        results[part] = typeof result === 'bigint' ? checkSumFits(job.type, result, part) : result;
      }
      return results;
    });
  };
}
