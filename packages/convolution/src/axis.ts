// A kernel and a border in the form that the WASM and WebGPU kernels take.
import type { PixelArray } from '@trefoil/core';
import type { Task } from './job.js';
import type { Border } from './types.js';

/** out[i] = Σ taps[j] × in[i − before + j]. No tap reaches more than the axis's length outside it. */
export interface Axis {
  length: number;
  taps: Float64Array;
  before: number;
  after: number;
  /** So the border needs no modulo: position i outside reads low + slope × i, or high + slope × i. −1 reads zero. */
  low: number;
  high: number;
  slope: number;
}

export interface Axes {
  x: Axis;
  y: Axis;
  /** If a term passes through more f32 additions than this, an integer result could be off by more than a level. */
  maxAdditions: number;
  /** Whether one chain of additions for each axis has more, so that the sums must be in groups or in f64. */
  isWide: boolean;
}

function borderOf(border: Border, n: number): Pick<Axis, 'low' | 'high' | 'slope'> {
  switch (border) {
    case 'nearest':
      return { low: 0, high: n - 1, slope: 0 };
    case 'constant':
      return { low: -1, high: -1, slope: 0 };
    case 'reflect':
      return { low: -1, high: 2 * n - 1, slope: -1 };
    case 'mirror':
      return { low: 0, high: 2 * n - 2, slope: -1 };
    case 'wrap':
      return { low: n, high: -n, slope: 1 };
  }
}

/** The offset nearest 0 that reads the same pixel as `offset` from every position, or undefined if it reads only zeros. */
function shortestOffset(border: Border, n: number, offset: number): number | undefined {
  if (border === 'constant') return Math.abs(offset) < n ? offset : undefined;
  if (border === 'nearest') return Math.max(1 - n, Math.min(offset, n - 1));
  const period = { wrap: n, reflect: 2 * n, mirror: Math.max(2 * n - 2, 1) }[border];
  const rest = offset % period;
  return 2 * Math.abs(rest) > period ? rest - Math.sign(rest) * period : rest;
}

/** Merges the taps that always read the same pixel, so that the work is bounded by the image's size. */
function createAxis(kernel: Float64Array, border: Border, length: number): Axis {
  const centre = Math.floor(kernel.length / 2);
  const reach = Math.min(centre, length);
  const merged = new Float64Array(2 * reach + 1);
  let [before, after] = [0, 0];
  // From the centre outwards, so that a symmetric kernel stays so to the last bit.
  for (let step = 0; step < kernel.length; step++) {
    const offset = step % 2 === 1 ? (step + 1) / 2 : -step / 2;
    const shortest = shortestOffset(border, length, offset);
    if (shortest === undefined) continue;
    merged[reach + shortest] += kernel[centre - offset];
    before = Math.max(before, -shortest);
    after = Math.max(after, shortest);
  }
  const taps = merged.slice(reach - before, reach + after + 1);
  return { length, taps, before, after, ...borderOf(border, length) };
}

/** The index that a position within the taps' reach reads, or −1 for zero. */
export function sourceIndex({ length, low, high, slope }: Axis, position: number): number {
  if (position >= 0 && position < length) return position;
  return (position < 0 ? low : high) + slope * position;
}

/** The largest finite magnitude. An f32 image that cannot be seen is taken to lie within the output's range. */
function largestSample({ type, outputType }: Task, data: PixelArray | undefined): number {
  let largest = (type === 'f32' ? outputType : type) === 'u8' ? 255 : 65535;
  if (type !== 'f32' || !data) return largest;
  for (let i = 0; i < data.length; i++) {
    const size = Math.abs(data[i]);
    if (size > largest && size < Number.POSITIVE_INFINITY) largest = size;
  }
  return largest;
}

/** `roundoff` is the relative error of the backend's f32 operations. */
export function createAxes(task: Task & { data?: PixelArray }, roundoff: number): Axes {
  const x = createAxis(task.kernelX, task.border, task.width);
  const y = createAxis(task.kernelY, task.border, task.height);
  if (task.outputType === 'f32') return { x, y, maxAdditions: Number.POSITIVE_INFINITY, isWide: false };

  const gainOf = ({ taps }: Axis): number =>
    Math.max(
      1,
      taps.reduce((sum, tap) => sum + Math.abs(tap), 0),
    );
  // So many roundings amount to half a level: this is the inverse of gamma.
  const largestSum = largestSample(task, task.data) * gainOf(x) * gainOf(y);
  const roundings = Math.log1p(0.5 / largestSum) / Math.log1p(roundoff);
  // A colour is one sum over another. Each pass also rounds a term's tap and its product.
  const maxAdditions = (task.premultiplies ? (roundings - 5) / 2 : roundings) - 4;
  return { x, y, maxAdditions, isWide: x.taps.length + y.taps.length - 2 > maxAdditions };
}
