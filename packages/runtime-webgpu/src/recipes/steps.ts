// What recipes over arrays share.
import type { AnyType } from '@trefoil/core';
import { isSoftwareDevice } from '../adapters.js';
import * as wgsl from '../generated/shaders-wgsl.js';
import { fitWorkgroup, maxBindingBytes } from '../limits.js';
import type { Parameters, Step } from './recipe.js';
import { linkShader, type ShaderPart } from './shader.js';

/** Counts within a chunk then leave two bits of a word free. */
const MAX_CHUNK_LENGTH = 2 ** 29;

/** Of a kernel that strides over its work: six workgroups for each of an H100's processors. Software starts each one slowly. */
const STRIDING = { hardware: { size: 256, count: 6 * 132 }, software: { size: 32, count: 32 } };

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

/** Elements as their bits: element-narrow.wgsl or element-wide.wgsl. */
export function elementsOf(type: AnyType): ShaderPart {
  const IS_WIDE = type.endsWith('64');
  return [
    IS_WIDE ? wgsl.elementWide : wgsl.elementNarrow,
    { IS_WIDE, IS_FLOAT: type[0] === 'f', IS_SIGNED: type[0] !== 'u' },
  ];
}

/** Elements as numbers, for exact arithmetic: one of number-*.wgsl. A shader takes either these or `elementsOf`. */
export function numbersOf(type: AnyType): ShaderPart {
  const file = { f32: wgsl.numberF32, f64: wgsl.numberF64 }[type as string] ?? wgsl.numberInteger;
  const IS_WIDE = type.endsWith('64');
  return [file, IS_WIDE ? wgsl.storedWide : wgsl.storedNarrow, { IS_WIDE, IS_SIGNED: type[0] !== 'u' }];
}

export function stridingSize(device: GPUDevice): number {
  return fitWorkgroup(device, STRIDING[isSoftwareDevice(device) ? 'software' : 'hardware'].size);
}

export function stridingGrid(device: GPUDevice, wanted: number): Step['workgroups'] {
  const { count } = STRIDING[isSoftwareDevice(device) ? 'software' : 'hardware'];
  return [Math.min(Math.ceil(wanted), count, device.limits.maxComputeWorkgroupsPerDimension)];
}

/** A step of shaders/each.wgsl, which visits `parameters.length` indices. */
export function forEach(
  device: GPUDevice,
  label: string,
  visit: ShaderPart,
  parameters: Parameters & { length: number | { start: number; count: number } },
  bindings: Step['bindings'],
): Step {
  const [{ length }, size] = [parameters, stridingSize(device)];
  const shader = linkShader(label, wgsl.each, visit, { WORKGROUP_SIZE: size });
  const workgroups = stridingGrid(device, (typeof length === 'number' ? length : length.count) / size);
  return { shader, parameters, bindings, workgroups };
}
