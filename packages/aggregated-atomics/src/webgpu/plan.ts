import { checkInteger, refusal } from '@trefoil/core/internal';
import type { Plan as AnyPlan, BufferSlice } from '@trefoil/runtime-webgpu';
import {
  buffersOf,
  checkReadBack,
  forEach,
  ownRecipe,
  type Parameters,
  type Recipe,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { keyOutOfRange } from '../jobs.js';
import { NO_INDEX } from './steps.js';

/** With `count`, a u32 on the device, `encode` takes only that many elements, up to the plan's own count. A number is ignored. */
export interface Plan<Name extends string, OptionalName extends string = never, Extras = unknown>
  extends AnyPlan<
    Record<Name, BufferSlice> & Partial<Record<OptionalName, BufferSlice>>,
    { count?: BufferSlice | number | undefined } & Extras
  > {}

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
  const count = (recipe.inputs.keys ?? recipe.inputs.values).size / 4;
  checkInteger(
    'elementsPerWorkgroup',
    elementsPerWorkgroup,
    Math.max(1, Math.ceil(count / limit ** 2)),
    2 ** 31,
  );
  const parameters = {
    length,
    areOffsets: source === 'offsets',
    elementsPerWorkgroup,
    maxWorkgroupsPerDimension: limit,
  };
  const { dispatches } = buffersOf({ dispatches: length * 12 });
  const step = forEach(device, 'dispatch sizes', wgsl.dispatchSizes, parameters, {
    counts: recipe.outputs[source],
    dispatches,
  });
  return { ...recipe, outputs: { ...recipe.outputs, dispatches }, steps: [...recipe.steps, step] };
}

const OPTIONS_BY_BUFFER = { mask: 'masked', dispatches: 'elementsPerWorkgroup' };

/** `changeOf` gives the parameters that differ for one encode. */
export async function createPlan<Name extends string, OptionalName extends string, Extras = unknown>(
  device: GPUDevice,
  name: string,
  recipe: Recipe,
  changeOf?: (extras: Extras) => Parameters | undefined,
): Promise<Plan<Name, OptionalName, Extras>> {
  const { plan, encode } = await ownRecipe(device, name, recipe);
  return {
    ...(plan as Plan<Name, OptionalName>),
    encode(target, buffers) {
      for (const [buffer, option] of Object.entries(OPTIONS_BY_BUFFER)) {
        if (buffers?.[buffer as Name] && !(buffer in plan.bytes))
          throw refusal(`${buffer} is given, but this plan was made without ${option}`);
      }
      encode(target, buffers, { change: changeOf?.(buffers) });
    },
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
