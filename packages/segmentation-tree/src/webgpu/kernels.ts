// Puts the shaders' texts together.
import { isFloatType } from '@trefoil/core';
import {
  constants,
  perDevice,
  quickCollectives,
  type Shader,
  u64Source,
  unroll,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import type { Shape } from '../job.js';
import { EDGE_SHIFT, MAX_ROUNDS, ROOT_MARK } from './outputs.js';
import { tuningFor } from './tuning.js';

export type Kernels = Record<
  'start' | 'open' | 'choose' | 'hook' | 'jump' | 'number' | 'relabel' | 'contract',
  Shader
>;

const SAMPLE_BITS = { u8: 8, u16: 16, f32: 32 } as const;

export function weightWordsOf({ kind, type }: Shape): number {
  return (kind === 'image' ? type !== 'u8' : type === 'f64') ? 2 : 1;
}

function edgesSource(shape: Shape): string {
  const WEIGHT_WORDS = weightWordsOf(shape);
  if (shape.kind === 'graph')
    return (
      constants({ WEIGHT_WORDS, IS_FLOAT: isFloatType(shape.type), IS_SIGNED: shape.type === 'i32' }) +
      wgsl.graph
    );
  const { type, channels: CHANNELS, directions: DIRECTIONS } = shape;
  const own = {
    WEIGHT_WORDS,
    CHANNELS,
    DIRECTIONS,
    NEIGHBOURS: 2 * DIRECTIONS,
    SAMPLE_BITS: SAMPLE_BITS[type],
  };
  return constants(own) + u64Source + wgsl.image;
}

/** A kernel has only the constants that it needs, so that most serve every kind of input. */
async function compose(device: GPUDevice, shape: Shape): Promise<Kernels> {
  const { workgroupSize, items, hops } = tuningFor(device);
  const plain = constants({ WORKGROUP_SIZE: workgroupSize });
  const counting = (await quickCollectives(device, workgroupSize)) + wgsl.pairs;
  const common =
    constants({ ITEMS: items, TILE: items * workgroupSize, HOPS: hops, EDGE_SHIFT, MAX_ROUNDS }) +
    wgsl.common;
  const shader = (name: string, opening: string, ...sources: string[]): Shader => ({
    label: `segment: ${name}`,
    code: unroll([opening, common, ...sources].join('\n')),
  });
  const edges = edgesSource(shape);
  const ends = edgesSource(
    shape.kind === 'image' ? { ...shape, type: 'u8', channels: 1 } : { ...shape, type: 'u32' },
  );
  const mark = constants({ ROOT_MARK: shape.kind === 'graph' ? ROOT_MARK : 0 });
  return {
    start: shader('start', plain, wgsl.start),
    open: shader('open', plain, edges, shape.kind === 'image' ? wgsl.openImage : wgsl.openGraph),
    choose: shader('choose', plain, edges, wgsl.choose),
    hook: shader('hook', counting, wgsl.hook),
    jump: shader('jump', plain, wgsl.jump),
    number: shader('number', counting, mark, wgsl.number),
    relabel: shader('relabel', plain, mark, constants({ WEIGHT_WORDS: weightWordsOf(shape) }), wgsl.relabel),
    contract: shader('contract', counting, ends, wgsl.contract),
  };
}

const composedOn = perDevice(() => new Map<string, Kernels>());

/** The texts are kept, since writing and hashing them takes longer than a megapixel's rounds. */
export async function kernelsFor(device: GPUDevice, shape: Shape): Promise<Kernels> {
  const key = shape.kind === 'image' ? `${shape.type} ${shape.channels} ${shape.directions}` : shape.type;
  const kernels = composedOn(device).get(key) ?? (await compose(device, shape));
  composedOn(device).set(key, kernels);
  return kernels;
}
