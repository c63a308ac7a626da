// Each loop goes a stretch at a time. `yield` changes no result: it is where a caller may abort.
import { type Pausable, stretches } from '@trefoil/core/internal';
import type { Border } from '../types.js';

const PRODUCTS_IN_STRETCH = 2 ** 18;

/** The index that position `i` reads on an axis of `n` pixels, or −1 where it reads zero. */
export function borderIndex(border: Border, i: number, n: number): number {
  if (i >= 0 && i < n) return i;
  const modulo = (period: number): number => ((i % period) + period) % period;
  switch (border) {
    case 'constant':
      return -1;
    case 'nearest':
      return i < 0 ? 0 : n - 1;
    case 'wrap':
      return modulo(n);
    case 'reflect':
      return Math.min(modulo(2 * n), 2 * n - 1 - modulo(2 * n));
    case 'mirror':
      return n === 1 ? 0 : Math.min(modulo(2 * n - 2), 2 * n - 2 - modulo(2 * n - 2));
  }
}

/** Convolves along an axis of `n` pixels, whose neighbours lie `stride` samples apart. */
export function* convolveAxis(
  samples: Float64Array,
  kernel: Float64Array,
  border: Border,
  n: number,
  stride: number,
): Pausable<Float64Array> {
  const result = new Float64Array(samples.length);
  const centre = Math.floor(kernel.length / 2);
  for (const [start, end] of stretches(samples.length, Math.ceil(PRODUCTS_IN_STRETCH / kernel.length))) {
    for (let at = start; at < end; at++) {
      const i = Math.floor(at / stride) % n;
      let sum = 0;
      for (let j = 0; j < kernel.length; j++) {
        const source = borderIndex(border, i + centre - j, n);
        if (source >= 0) sum += kernel[j] * samples[at + (source - i) * stride];
      }
      result[at] = sum;
    }
    yield;
  }
  return result;
}

/** Replaces each colour by `change(colour, its pixel's alpha)`. */
export function* mapColours(
  samples: Float64Array,
  channels: number,
  change: (colour: number, alpha: number) => number,
): Pausable<void> {
  for (const [start, end] of stretches(samples.length / channels)) {
    for (let pixel = start * channels; pixel < end * channels; pixel += channels) {
      const alpha = samples[pixel + channels - 1];
      for (let at = pixel; at < pixel + channels - 1; at++) samples[at] = change(samples[at], alpha);
    }
    yield;
  }
}

/** To nearest with ties to even, and clamped. NaN gives 0. */
export function toLevel(value: number, maxLevel: number): number {
  if (!(value > 0)) return 0;
  const isTie = value % 1 === 0.5;
  return Math.min(isTie ? 2 * Math.round(value / 2) : Math.round(value), maxLevel);
}
