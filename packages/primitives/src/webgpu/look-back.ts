// What a shader needs for shaders/look-back.wgsl.
import { type BufferSpec, buffersOf, type ShaderPart } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { tuningFor } from './tuning.js';

/** `tileStates` must be cleared before each use. A short total is below 2^30. */
export function lookBackFor(
  device: GPUDevice,
  tileCount: number,
  isShort: boolean,
): { part: ShaderPart; tileStates: BufferSpec } {
  const { maxSpins, stateWords } = tuningFor(device);
  return {
    part: [wgsl.lookBack, { MAX_SPINS: maxSpins, STATE_WORDS: stateWords, IS_SHORT: isShort }],
    ...buffersOf({ tileStates: 4 * stateWords * Math.max(1, tileCount) }),
  };
}
