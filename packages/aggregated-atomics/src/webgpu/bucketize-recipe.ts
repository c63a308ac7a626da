// A radix sort of the indices by key. Up to 256 buckets take one pass, which moves no keys.
import { radixPassesOf, radixSortSteps } from '@trefoil/primitives/internal';
import {
  buffersOf,
  chunkLength,
  forEach,
  type Recipe,
  spanOf,
  splitIntoChunks,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { BucketTask } from '../jobs.js';
import { NO_INDEX, reset } from './steps.js';

export async function bucketizeRecipe(
  device: GPUDevice,
  { count, bucketCount }: BucketTask,
): Promise<Recipe> {
  const inputs = buffersOf({ keys: count * 4 });
  const outputs = buffersOf({ offsets: (bucketCount + 1) * 4, indices: count * 4, badKey: 4 });
  const { offsets, badKey } = outputs;
  const { sortedKeys } = buffersOf({ sortedKeys: count * 4 });
  const keyBits = Math.max(1, Math.ceil(Math.log2(bucketCount)));
  const isOnlyPass = radixPassesOf(device, keyBits) === 1;
  const sorting = await radixSortSteps(device, 'bucketize', {
    ...{ count, keyBits, keyFile: wgsl.bucketKeys, keyLimit: bucketCount, badKey },
    ...{ keys: inputs.keys, values: 'indices', sortedValues: outputs.indices },
    ...(isOnlyPass ? { digitStarts: offsets } : { sortedKeys }),
  });
  const finding = splitIntoChunks(isOnlyPass ? 0 : count, chunkLength(device, 4)).map((chunk) => {
    const parameters = { length: bucketCount + 1, keyCount: chunk };
    return forEach(device, 'bucketize: offsets', wgsl.findOffsets, parameters, {
      keys: spanOf(sortedKeys, chunk),
      offsets,
    });
  });
  return { inputs, outputs, steps: [reset(device, offsets, badKey, NO_INDEX), ...sorting, ...finding] };
}
