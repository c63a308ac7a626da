// Images and graphs that are heavy on ties, long chains and many rounds.
import { ELEMENT_ARRAYS, type ElementType, type Image, type PixelType, STORED_ARRAYS } from '@trefoil/core';
import { createRandom, type Random } from '@trefoil/oracle';
import type { Graph } from '../types.js';

interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
  random: Random;
}

/** Rises by more at each higher power of two, so that pairs join, then pairs of pairs. */
function ruler(position: number): number {
  let level = 0;
  for (let multiples = position; multiples > 0; multiples >>= 1) level += multiples;
  return level;
}

/** Each gives a sample from 0 to 1. */
const PATTERNS = {
  flat: () => 0.5,
  noise: ({ random }) => random.uniform(),
  /** Nearly every weight has equals. */
  speckle: ({ random }) => random.below(3) / 2,
  checkerboard: ({ x, y }) => (x + y) % 2,
  gradient: ({ x, y, width, height }) => (x + y) / (width + height),
  /** One corridor and one wall, each a single chain of equal weights. */
  spiral: ({ x, y, width, height }) => {
    const ring = Math.min(x, y, width - 1 - x, height - 1 - y);
    return (ring + Number(x === ring && y === ring + 1)) % 2;
  },
  ruler: ({ x, y, width, height }) => (ruler(x) + ruler(y)) / (ruler(width) + ruler(height)),
  /** Smooth, with a little noise. */
  hills: ({ x, y, random }) =>
    0.45 + 0.25 * Math.sin(x / 9) + 0.2 * Math.sin((x + 2 * y) / 23) + 0.05 * random.uniform(),
} satisfies Record<string, (place: Place) => number>;

export type ImagePattern = keyof typeof PATTERNS;
export const IMAGE_PATTERNS = Object.keys(PATTERNS) as ImagePattern[];

export interface ImageDraw {
  pattern: ImagePattern;
  width: number;
  height: number;
  channels: number;
  type: PixelType;
  seed: number;
}

/** f32 samples have both signs, and a scale that the seed picks from the subnormals to near overflow. */
export function generateImage({ pattern, width, height, channels, type, seed }: ImageDraw): Required<Image> {
  const random = createRandom(seed);
  const [offset, scale] = { u8: [0, 255], u16: [0, 65535], f32: [-0.5, [1, 1e-41, 1e-36, 6e38][seed % 4]] }[
    type
  ];
  const data = new STORED_ARRAYS[type](width * height * channels);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (let c = 0; c < channels; c++)
        data[i++] = (PATTERNS[pattern]({ x, y, width, height, random }) + offset) * scale;
    }
  }
  return { data, width, height, channels, alpha: false };
}

/** Each gives an edge's ends. */
const SHAPES = {
  random: (_, count, random) => [random.below(count), random.below(count)],
  path: (edge, count) => [edge % count, (edge + 1) % count],
  star: (edge, count) => [edge % count, count >> 1],
  /** Paths of many lengths, which are whole after different rounds. */
  islands: (edge, count) => [
    edge % count,
    Number.isInteger(Math.sqrt(edge % count)) ? edge % count : (edge % count) - 1,
  ],
} satisfies Record<string, (edge: number, count: number, random: Random) => number[]>;

/** The last few differ only in the low word of an f64. */
const EXTREMES = [
  0,
  -0,
  -Infinity,
  Infinity,
  2 ** 31 - 1,
  -(2 ** 31),
  -1,
  1e-45,
  -1e-45,
  5e-324,
  -5e-324,
  1,
  1 + 2 ** -52,
  -1 - 2 ** -52,
];

const WEIGHTS = {
  equal: () => 0,
  few: (_, random) => random.below(3) - 1,
  spread: (_, random) => 1e6 * random.normal(),
  falling: (edge) => -edge,
  /** On a path, the segments only halve. */
  ruler: (edge) => Math.log2((edge + 1) & -(edge + 1)),
  extreme: (_, random) => EXTREMES[random.below(EXTREMES.length)],
} satisfies Record<string, (edge: number, random: Random) => number>;

export type GraphPattern = keyof typeof SHAPES;
export const GRAPH_PATTERNS = Object.keys(SHAPES) as GraphPattern[];
export type WeightPattern = keyof typeof WEIGHTS;
export const WEIGHT_PATTERNS = Object.keys(WEIGHTS) as WeightPattern[];

export interface GraphDraw {
  pattern: GraphPattern;
  weights: WeightPattern;
  vertexCount: number;
  edgeCount: number;
  type: ElementType;
  seed: number;
}

export function generateGraph({
  pattern,
  weights: kind,
  vertexCount,
  edgeCount,
  type,
  seed,
}: GraphDraw): Graph {
  const random = createRandom(seed);
  const [from, to, weights] = [
    new Uint32Array(edgeCount),
    new Uint32Array(edgeCount),
    new ELEMENT_ARRAYS[type](edgeCount),
  ];
  for (let edge = 0; edge < edgeCount; edge++) {
    [from[edge], to[edge]] = SHAPES[pattern](edge, vertexCount, random);
    weights[edge] = WEIGHTS[kind](edge, random);
  }
  return { vertexCount, from, to, weights };
}
