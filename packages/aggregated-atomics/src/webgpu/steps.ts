// What the recipes share.
import { type ElementType, isFloatType } from '@trefoil/core';
import {
  type BufferSpec,
  linkShader,
  maxBindingBytes,
  type Parameters,
  type ShaderPart,
  type Step,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { OrderRange } from '../order.js';
import { tuningFor } from './tuning.js';

/** What `badKey` holds when every key is in range. */
export const NO_INDEX = 0xffffffff;

/** Counts within a chunk then leave two bits of a word free. */
const MAX_CHUNK_LENGTH = 2 ** 29;

/**
 * A binding is limited, so a step takes one chunk of its input, and writes to one window of its output. This is the most
 * elements of a size in either. A chunk of words that go with them starts aligned too.
 */
export function chunkLength(device: GPUDevice, elementBytes: number, tileLength?: number): number {
  const { maxComputeWorkgroupsPerDimension, minStorageBufferOffsetAlignment } = device.limits;
  const byGrid = tileLength ? tileLength * maxComputeWorkgroupsPerDimension ** 2 : MAX_CHUNK_LENGTH;
  const most = Math.min(maxBindingBytes(device) / elementBytes, byGrid, MAX_CHUNK_LENGTH);
  return most - (most % (minStorageBufferOffsetAlignment / 4));
}

export function elementsOf(type: ElementType): ShaderPart {
  return type === 'f64'
    ? wgsl.elementWide
    : [wgsl.elementNarrow, { IS_FLOAT: isFloatType(type), IS_SIGNED: type !== 'u32' }];
}

/** As the shaders' `isWithin` takes it. */
export function wordsOf({ least, most }: OrderRange): number[] {
  return [least, least >> 32n, most, most >> 32n].map((word) => Number(BigInt.asUintN(32, word)));
}

/** For a shader that strides over its work. */
export function stridingGrid(device: GPUDevice, wanted: number): Step['workgroups'] {
  const most = Math.min(tuningFor(device).maxWorkgroups, device.limits.maxComputeWorkgroupsPerDimension);
  return [Math.min(Math.ceil(wanted), most)];
}

/** A step of shaders/each.wgsl, which visits `length` indices. */
export function forEach(
  device: GPUDevice,
  label: string,
  visit: ShaderPart,
  parameters: Parameters & { length: number },
  bindings: Step['bindings'],
): Step {
  const { workgroupSize } = tuningFor(device).tally;
  const shader = linkShader(label, wgsl.each, visit, { WORKGROUP_SIZE: workgroupSize });
  return {
    shader,
    parameters,
    bindings,
    workgroups: stridingGrid(device, parameters.length / workgroupSize),
  };
}

/** Clears `table`, which is not empty, and sets `word` to `value`. */
export function reset(device: GPUDevice, table: BufferSpec, word: BufferSpec, value: number): Step {
  return forEach(device, 'reset', wgsl.reset, { length: table.size / 4, word: value }, { table, word });
}
