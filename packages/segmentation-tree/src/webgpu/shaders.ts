// Links the shaders of a round.

import { isFloatType } from '@trefoil/core';
import { tileScan } from '@trefoil/primitives/internal';
import {
  linkShader,
  perDevice,
  quickCollectives,
  type Shader,
  type ShaderPart,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { Shape } from '../job.js';
import { CHOOSER_MARK } from '../levels.js';
import { EDGE_SHIFT, MAX_ROUNDS, ROOT_MARK } from './outputs.js';
import { tuningFor } from './tuning.js';

export type Shaders = Record<
  'start' | 'open' | 'choose' | 'hook' | 'jump' | 'number' | 'relabel' | 'contract',
  Shader
>;

const SAMPLE_BITS = { u8: 8, u16: 16, f32: 32 } as const;

export function weightWordsOf({ kind, type }: Shape): number {
  return (kind === 'image' ? type !== 'u8' : type === 'f64') ? 2 : 1;
}

function edgesOf(shape: Shape): ShaderPart {
  const WEIGHT_WORDS = weightWordsOf(shape);
  if (shape.kind === 'graph')
    return [wgsl.graph, { WEIGHT_WORDS, IS_FLOAT: isFloatType(shape.type), IS_SIGNED: shape.type === 'i32' }];
  const { type, channels: CHANNELS, directions: DIRECTIONS } = shape;
  return [
    wgsl.image,
    { WEIGHT_WORDS, CHANNELS, DIRECTIONS, NEIGHBOURS: 2 * DIRECTIONS, SAMPLE_BITS: SAMPLE_BITS[type] },
  ];
}

/** A shader has only the constants that it needs, so that most serve every kind of input. */
async function compose(device: GPUDevice, shape: Shape): Promise<Shaders> {
  const { workgroupSize, items, hops } = tuningFor(device);
  const common = {
    WORKGROUP_SIZE: workgroupSize,
    ITEMS: items,
    TILE: items * workgroupSize,
    EDGE_SHIFT,
    MAX_ROUNDS,
  };
  const shader = (name: string, ...parts: ShaderPart[]): Shader =>
    linkShader(`segment: ${name}`, common, parts);
  const counting = [await quickCollectives(device, workgroupSize), wgsl.pairs];
  const edges = edgesOf(shape);
  const ends = edgesOf(
    shape.kind === 'image' ? { ...shape, type: 'u8', channels: 1 } : { ...shape, type: 'u32' },
  );
  const mark = { ROOT_MARK: shape.kind === 'graph' ? ROOT_MARK : 0 };
  return {
    start: shader('start', wgsl.start),
    open: shader('open', shape.kind === 'image' ? wgsl.openImage : wgsl.openGraph, edges),
    choose: shader('choose', wgsl.choose, edges),
    hook: shader('hook', wgsl.hook, counting),
    jump: shader('jump', wgsl.jump, { HOPS: hops }),
    number: shader('number', wgsl.number, counting, mark, tileScan(items)),
    relabel: shader('relabel', wgsl.relabel, mark, { CHOOSER_MARK, WEIGHT_WORDS: weightWordsOf(shape) }),
    contract: shader('contract', wgsl.contract, counting, ends),
  };
}

const composedOn = perDevice(() => new Map<string, Shaders>());

/** The texts are kept, since writing and hashing them takes longer than a megapixel's rounds. */
export async function shadersFor(device: GPUDevice, shape: Shape): Promise<Shaders> {
  const key = shape.kind === 'image' ? `${shape.type} ${shape.channels} ${shape.directions}` : shape.type;
  const shaders = composedOn(device).get(key) ?? (await compose(device, shape));
  composedOn(device).set(key, shaders);
  return shaders;
}
