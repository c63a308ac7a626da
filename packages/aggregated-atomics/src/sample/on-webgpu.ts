import { type Timed, timeRuns } from '@trefoil/core/internal';
import { timePass } from '@trefoil/runtime-webgpu';
import { type Recipe, runRecipe } from '@trefoil/runtime-webgpu/internal';
import type { Buckets } from '../types.js';
import { type Read, readerOf } from '../webgpu/stream.js';
import { BUCKETS, type Input } from './input.js';
import { waysFor } from './recipes.js';
import { BUDGET_MS, type Variant } from './variant.js';

async function measure<Result>(
  device: GPUDevice,
  recipe: Recipe,
  inputs: Record<string, Int32Array>,
  collect: (read: Read) => Promise<Result>,
): Promise<Timed & { result: Result }> {
  return runRecipe({ device }, recipe, async (session, { buffers, record }) => {
    // A pooled buffer may hold another variant's right answer.
    session.submit('clear', (encoder) => {
      for (const name of Object.keys(recipe.outputs)) encoder.clearBuffer(buffers[name]);
    });
    for (const [name, array] of Object.entries(inputs)) await session.upload(buffers[name], array);

    const repeat = (times: number): Promise<{ ms: number }> =>
      timePass(session, (pass) => {
        for (let run = 0; run < times; run++) record(pass);
      });
    return { ...(await timeRuns(repeat, BUDGET_MS)), result: await collect(readerOf(session, buffers)) };
  });
}

async function readBuckets(read: Read, { outputs }: Recipe): Promise<Buckets> {
  const indices = await read('indices', 'u32', outputs.indices.size / 4);
  if ('offsets' in outputs) return { offsets: await read('offsets', 'u32', BUCKETS + 1), indices };
  const offsets = new Uint32Array(BUCKETS + 1);
  for (const [bucket, count] of (await read('counts', 'u32', BUCKETS)).entries()) {
    offsets[bucket + 1] = offsets[bucket] + count;
  }
  return { offsets, indices };
}

/** One at a time, since each holds its whole output. */
export async function* onWebgpu(
  device: GPUDevice,
  { keys, values }: Input,
  onProgress?: (message: string) => void,
): AsyncGenerator<Variant> {
  for (const { name, filter, buckets, maxima } of await waysFor(device, keys.length)) {
    onProgress?.(`warpAggregatedAtomicsCG: ${name}`);
    yield {
      name,
      filter: await measure(device, filter, { values: keys }, async (read) =>
        read('kept', 'i32', Math.min(keys.length, (await read('keptCount', 'u32', 1))[0])),
      ),
      buckets: await measure(device, buckets, { keys }, (read) => readBuckets(read, buckets)),
      maxima: await measure(device, maxima, { keys, values }, (read) => read('extrema', 'i32', BUCKETS)),
    };
  }
}
