// The steps of a radix select: see shaders/searches.wgsl.
import { bytesOf } from '@trefoil/core/internal';
import {
  type BufferSpec,
  buffersOf,
  chunkLength,
  elementsOf,
  forEach,
  linkShader,
  type ShaderPart,
  type Step,
  spanOf,
  splitIntoChunks,
  stridingGrid,
  stridingSize,
} from '@trefoil/runtime-webgpu/internal';
import type { Shape } from '../columns.js';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { tuningFor } from './tuning.js';

const BINS = 256;
const SEARCH_BYTES = 16;

export interface Select extends Shape {
  values: BufferSpec;
  descending: boolean;
  searchCount: number;
  /** Defines `rankOf(search, count)`, which may read `fractions` or the parameter `k`. */
  ranks: ShaderPart;
  fractions?: BufferSpec;
  k?: number;
}

/** After the steps, each of `searches` has the order of its element. */
export function selectSteps(device: GPUDevice, select: Select): { steps: Step[]; searches: BufferSpec } {
  const { type, count, values, searchCount, fractions, k = 0 } = select;
  const [size, { items }, bytes] = [stridingSize(device), tuningFor(device), bytesOf(type)];
  const { searches, counts } = buffersOf({
    searches: SEARCH_BYTES * searchCount,
    counts: 4 * BINS * searchCount,
  });
  const shape = {
    SEARCHES: searchCount,
    WORKGROUP_SIZE: size,
    ITEMS: items,
    IS_DESCENDING: select.descending,
  };
  const counter = linkShader('select: count', wgsl.countBytes, elementsOf(type), shape);
  const chooser = linkShader('select: choose', wgsl.chooseBytes, shape);

  const start = [wgsl.startSearches, select.ranks, { SEARCHES: searchCount }];
  const whole = { length: BINS * searchCount, count: { start: 0, count }, k };
  const steps = [forEach(device, 'select: start', start, whole, { searches, counts, fractions })];
  for (let shift = 56; shift >= 64 - 8 * bytes; shift -= 8) {
    for (const chunk of splitIntoChunks(count, chunkLength(device, bytes))) {
      steps.push({
        shader: counter,
        parameters: { count: chunk, shift },
        bindings: { searches, counts, values: spanOf(values, chunk, bytes) },
        workgroups: stridingGrid(device, chunk.count / (size * items)),
      });
    }
    steps.push({ shader: chooser, parameters: { shift }, bindings: { searches, counts }, workgroups: [1] });
  }
  return { steps, searches };
}
