import { TrefoilError } from '@trefoil/core';
import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import type { BufferSlice, EncoderOrPass } from '@trefoil/runtime-webgpu';
import {
  checkReadBack,
  compileRecipe,
  inComputePass,
  ownBuffers,
  prepareRecipe,
  type Recipe,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { keyOutOfRange } from '../jobs.js';
import { forEach, NO_INDEX } from './steps.js';

export interface Plan<Name extends string, OptionalName extends string = never> {
  /** How many bytes each buffer must hold. */
  readonly bytes: Readonly<Record<Name, number> & Partial<Record<OptionalName, number>>>;
  /** Records the dispatches, and submits nothing. A plan can be encoded any number of times, on any buffers. */
  encode(
    target: EncoderOrPass,
    buffers: Record<Name, BufferSlice> & Partial<Record<OptionalName, BufferSlice>>,
  ): void;
  /** Frees the plan's own buffers. Submit what it encoded first. */
  destroy(): void;
}

export interface KeyedPlan<Name extends string, OptionalName extends string = never>
  extends Plan<Name | 'keys' | 'badKey', OptionalName> {
  /** Throws, naming the index, if the bytes read back from `badKey` say that a key was out of range. */
  checkKeys(badKey: ArrayBuffer | ArrayBufferView): void;
}

export interface IndirectOptions {
  /** Also writes `dispatches`: for each count, the 12 bytes of an indirect dispatch with this many elements a workgroup. */
  elementsPerWorkgroup?: number | undefined;
}

/** Adds `dispatches` for the first `length` counts in the output `source`, if the options ask for them. */
export function withDispatches(
  device: GPUDevice,
  recipe: Recipe,
  source: string,
  length: number,
  { elementsPerWorkgroup }: IndirectOptions,
): Recipe {
  if (elementsPerWorkgroup === undefined) return recipe;
  const limit = device.limits.maxComputeWorkgroupsPerDimension;
  // An oversized indirect dispatch would do nothing, and say nothing.
  const count = (recipe.inputs.keys ?? recipe.inputs.values) / 4;
  checkInteger(
    'elementsPerWorkgroup',
    elementsPerWorkgroup,
    Math.max(1, Math.ceil(count / limit ** 2)),
    2 ** 31,
  );
  const parameters = [length, Number(source === 'offsets'), elementsPerWorkgroup, limit];
  const step = forEach(device, 'dispatch sizes', wgsl.dispatchSizes, parameters, [source, 'dispatches']);
  return {
    ...recipe,
    outputs: { ...recipe.outputs, dispatches: length * 12 },
    steps: [...recipe.steps, step],
  };
}

export async function createPlan<Name extends string, OptionalName extends string>(
  device: GPUDevice,
  name: string,
  recipe: Recipe,
): Promise<Plan<Name, OptionalName>> {
  const compiled = await compileRecipe(device, recipe);
  const owner = await ownBuffers(device, name, (allocate) => prepareRecipe(device, compiled, allocate));
  const bytes = { ...recipe.inputs, ...recipe.outputs };
  return {
    bytes: bytes as Plan<Name, OptionalName>['bytes'],
    encode(target, buffers: Record<string, BufferSlice | undefined>) {
      // A number here is the plan's own option, passed along with the buffers.
      if (buffers?.count && typeof buffers.count === 'object') {
        throw invalidArgument(
          'count',
          buffers.count,
          `left out: a ${name} plan takes all the elements that it was made for`,
        );
      }
      for (const [buffer, option] of [
        ['mask', 'masked'],
        ['dispatches', 'elementsPerWorkgroup'],
      ]) {
        if (buffers?.[buffer] && !(buffer in bytes)) {
          throw new TrefoilError(
            'invalid-argument',
            `${buffer} is given, but this plan was made without ${option}`,
          );
        }
      }
      inComputePass(target, name, owner.use()(buffers));
    },
    destroy: owner.destroy,
  };
}

export async function createKeyedPlan<Name extends string, OptionalName extends string>(
  device: GPUDevice,
  name: string,
  recipe: Recipe,
  bucketCount: number,
): Promise<KeyedPlan<Name, OptionalName>> {
  return {
    ...(await createPlan<Name | 'keys' | 'badKey', OptionalName>(device, name, recipe)),
    checkKeys(bytes) {
      const index = checkReadBack('badKey', bytes, 4).getUint32(0, true);
      if (index !== NO_INDEX) throw keyOutOfRange(index, bucketCount);
    },
  };
}
