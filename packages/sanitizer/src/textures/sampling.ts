// What a sampler does. Weights are exact, where a GPU's have about eight bits.
import type { TextureType } from '@trefoil/wgsl';
import { type Level, texelAt, type View } from './image.js';

export interface Lookup {
  view: View;
  dimension: TextureType['dimension'];
  sampler: GPUSamplerDescriptor;
  /** From 0 to 1, or for a cube a direction. */
  coordinates: readonly number[];
  layer: number;
  offset: readonly number[];
  /** A depth to compare each texel with. */
  reference?: number | undefined;
}

const COMPARISONS: Readonly<Record<string, (reference: number, depth: number) => boolean>> = {
  never: () => false,
  less: (a, b) => a < b,
  equal: (a, b) => a === b,
  'less-equal': (a, b) => a <= b,
  greater: (a, b) => a > b,
  'not-equal': (a, b) => a !== b,
  'greater-equal': (a, b) => a >= b,
  always: () => true,
};

/** For each face of a cube, the directions of its u, its v and its centre. */
const FACES = [
  [
    [0, 0, -1],
    [0, -1, 0],
    [1, 0, 0],
  ],
  [
    [0, 0, 1],
    [0, -1, 0],
    [-1, 0, 0],
  ],
  [
    [1, 0, 0],
    [0, 0, 1],
    [0, 1, 0],
  ],
  [
    [1, 0, 0],
    [0, 0, -1],
    [0, -1, 0],
  ],
  [
    [1, 0, 0],
    [0, -1, 0],
    [0, 0, 1],
  ],
  [
    [-1, 0, 0],
    [0, -1, 0],
    [0, 0, -1],
  ],
];

const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(+value || 0, high));
const dot = (a: readonly number[], b: readonly number[]): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

function onCube(direction: readonly number[]): { face: number; uv: number[] } {
  const reaches = FACES.map(([, , centre]) => dot(centre, direction) || 0);
  const face = reaches.lastIndexOf(Math.max(...reaches));
  return { face, uv: [0, 1].map((axis) => (dot(FACES[face][axis], direction) / reaches[face] + 1) / 2) };
}

function wrapped(at: number, size: number, mode: string | undefined): number {
  if (mode !== 'repeat' && mode !== 'mirror-repeat') return clamp(at, 0, size - 1);
  const phase = ((at % (2 * size)) + 2 * size) % (2 * size) || 0;
  if (phase < size) return phase;
  return mode === 'repeat' ? phase - size : 2 * size - 1 - phase;
}

/** The lookup's position in texels, and a reader of whole ones around it. */
function gridOf(lookup: Lookup, level: Level): { position: number[]; read(at: number[]): number[] } {
  const { view, dimension, sampler, coordinates, offset, reference } = lookup;
  const [sizes, isCube] = [[level.width, level.height, level.depth], dimension.startsWith('cube')];
  const layer = clamp(lookup.layer, 0, level.depth / (isCube ? 6 : 1) - 1);
  const modes = [sampler.addressModeU, sampler.addressModeV, sampler.addressModeW];
  const { face, uv } = isCube ? onCube(coordinates) : { face: 0, uv: coordinates };
  const addressOf = (at: number[]): number[] => {
    if (!isCube) return at.map((own, axis) => wrapped(own, sizes[axis], modes[axis]));
    // A texel beyond an edge is the next face's.
    const [[u, v, centre], [s, t]] = [FACES[face], at.map((own) => (2 * own + 1) / level.width - 1)];
    const next = onCube(centre.map((own, axis) => own + s * u[axis] + t * v[axis]));
    return [
      ...next.uv.map((own) => clamp(Math.floor(own * level.width), 0, level.width - 1)),
      6 * layer + next.face,
    ];
  };
  return {
    position: uv.map((own, axis) => own * sizes[axis] + (offset[axis] ?? 0)),
    read(at) {
      const [x, y = 0, z = layer] = addressOf(at);
      const texel = texelAt(view, level, x, y, z);
      return reference === undefined
        ? texel
        : [+COMPARISONS[sampler.compare ?? 'never'](reference, texel[0])];
    },
  };
}

function blend(a: number[], b: () => number[], weight: number): number[] {
  return weight > 0 ? b().map((own, i) => a[i] * (1 - weight) + own * weight) : a;
}

function filtered(lookup: Lookup, level: Level, filter: string | undefined): number[] {
  const { position, read } = gridOf(lookup, level);
  if (filter !== 'linear') return read(position.map(Math.floor));
  const along = (at: number[]): number[] => {
    if (at.length === position.length) return read(at);
    const centre = position[at.length] - 0.5;
    const low = Math.floor(centre);
    return blend(along([...at, low]), () => along([...at, low + 1]), centre - low);
  };
  return along([]);
}

export function sample(lookup: Lookup, detail: number): number[] {
  const { sampler, view } = lookup;
  const wanted = clamp(detail, sampler.lodMinClamp ?? 0, sampler.lodMaxClamp ?? 32);
  const at = (level: number): number[] =>
    filtered(lookup, view.levels[level], wanted > 0 ? sampler.minFilter : sampler.magFilter);
  const level = clamp(wanted, 0, view.levels.length - 1);
  const low = Math.floor(level);
  const texel =
    sampler.mipmapFilter === 'linear'
      ? blend(at(low), () => at(low + 1), level - low)
      : at(Math.ceil(level - 0.5) || 0);
  return texel.map(Math.fround);
}

/** The level at which a step along either gradient is one texel. */
export function detailOf(
  { view, dimension, coordinates }: Lookup,
  gradients: readonly (readonly number[])[],
): number {
  const [{ width, height, depth }] = view.levels;
  const lengths = gradients.map((gradient) => {
    if (!dimension.startsWith('cube'))
      return Math.hypot(...gradient.map((own, axis) => own * [width, height, depth][axis]));
    const [u, v, centre] = FACES[onCube(coordinates).face];
    const reach = dot(centre, coordinates);
    const slopes = [u, v].map(
      (axis) => (dot(axis, gradient) - (dot(axis, coordinates) * dot(centre, gradient)) / reach) / reach,
    );
    return (Math.hypot(...slopes) * width) / 2;
  });
  return Math.log2(Math.max(...lengths));
}

/** One component of the four texels that a linear filter would blend. */
export function gather(lookup: Lookup, component: number): number[] {
  const { position, read } = gridOf(lookup, lookup.view.levels[0]);
  const [x, y] = position.map((own) => Math.floor(own - 0.5));
  return [
    [x, y + 1],
    [x + 1, y + 1],
    [x + 1, y],
    [x, y],
  ].map((at) => read(at)[component]);
}
