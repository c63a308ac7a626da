// What the recipes share.
import { type ElementType, isFloatType } from '@trefoil/core';
import {
  constants,
  f64Source,
  type Shader,
  type Step,
  u64Source,
  unroll,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { OrderRange } from '../order.js';
import { tuningFor } from './tuning.js';

/** What `badKey` holds when every key is in range. */
export const NO_INDEX = 0xffffffff;

export function shaderOf(label: string, ...parts: string[]): Shader {
  return { label, code: unroll([...parts, wgsl.grid].join('\n')) };
}

export function elementSource(type: ElementType): string {
  if (type === 'f64') return [u64Source, f64Source, wgsl.elementWide].join('\n');
  return constants({ IS_FLOAT: isFloatType(type), IS_SIGNED: type !== 'u32' }) + wgsl.elementNarrow;
}

/** As the shaders' `isWithin` takes it. */
export function wordsOf({ least, most }: OrderRange): number[] {
  return [least, least >> 32n, most, most >> 32n].map((word) => Number(BigInt.asUintN(32, word)));
}

/** For a kernel that strides over its work. */
export function stridingGrid(device: GPUDevice, wanted: number): Step['workgroups'] {
  const most = Math.min(tuningFor(device).maxWorkgroups, device.limits.maxComputeWorkgroupsPerDimension);
  return [Math.min(Math.ceil(wanted), most)];
}

/** A step of shaders/each.wgsl, whose first parameter is how many indices to visit. */
export function forEach(
  device: GPUDevice,
  label: string,
  source: string,
  parameters: readonly number[],
  names: readonly (string | Step['bindings'][number])[],
): Step {
  const { workgroupSize } = tuningFor(device).tally;
  return {
    shader: shaderOf(label, constants({ WORKGROUP_SIZE: workgroupSize }), source, wgsl.each),
    parameters,
    bindings: names.map((name) => (typeof name === 'string' ? { name } : name)),
    workgroups: stridingGrid(device, parameters[0] / workgroupSize),
  };
}

/** Clears the first `length` words of `table`, at least one, and sets `word` to `value`. */
export function reset(device: GPUDevice, table: string, length: number, word: string, value: number): Step {
  return forEach(device, 'reset', wgsl.reset, [length, value], [table, word]);
}
