// The inputs of the sums of parts. Every value is ±1, so every order of f32 additions is exact.
import { distinctKeys } from '../primitives/keys.js';

export type Layout = { title: string } & ({ axis: 0 | 1; width: number } | { offsets: Uint32Array });

export function signs(count: number): Float32Array {
  const words = distinctKeys(count);
  for (let i = 0; i < count; i++) words[i] = (words[i] & 0x80000000) | 0x3f800000;
  return new Float32Array(words.buffer);
}

/** Each gives a length for a number from 0 to 1. */
const RAGGED: Record<string, (draw: number) => number> = {
  'of 0 to 16': (draw) => 17 * draw,
  'of 0 to 1,000': (draw) => 1001 * draw,
  'with a heavy tail, of 8 to 2^22': (draw) => Math.min(8 / draw, 2 ** 22),
};

export function layoutsOf(count: number): Layout[] {
  const draws = distinctKeys(count / 4);
  const ragged = Object.entries(RAGGED).map(([title, lengthOf]) => {
    const offsets = new Uint32Array(draws.length);
    let last = 0;
    // The first draws are small.
    for (; offsets[last] < count; last++)
      offsets[last + 1] = Math.min(offsets[last] + Math.floor(lengthOf(draws[last + 9] / 2 ** 32)), count);
    return { title: `segments ${title}`, offsets: offsets.slice(0, last + 1) };
  });
  const regular = ([1, 0] as const).flatMap((axis) =>
    [4, 64, 4096, count / 16].map((width) => ({
      title: `axis ${axis}, rows of ${width.toLocaleString('en')}`,
      axis,
      width,
    })),
  );
  return [...regular, ...ragged];
}

export function sumsOf(values: Float32Array, layout: Layout): Float64Array {
  const isColumns = 'axis' in layout && layout.axis === 0;
  const width = 'axis' in layout ? layout.width : 0;
  const offsets =
    'offsets' in layout
      ? layout.offsets
      : new Uint32Array(values.length / width + 1).map((_, i) => i * width);
  const sums = new Float64Array(isColumns ? width : offsets.length - 1);
  for (let part = 0; part + 1 < offsets.length; part++) {
    const [start, end] = [offsets[part], offsets[part + 1]];
    for (let i = start; i < end; i++) sums[isColumns ? i - start : part] += values[i];
  }
  return sums;
}
