import { type Pausable, stretches } from '@trefoil/core/internal';
import type { Blocks } from './blocks.js';

/** The bin tables of assembly/exact-bins.ts. */
const LAYOUTS = {
  f32: { kernel: 'binF32', exponents: 256, tables: 4, leastExponent: -149 },
  f64: { kernel: 'binF64', exponents: 2048, tables: 1, leastExponent: -1074 },
} as const;

/** Every thread's bins are emptied before a pause, which takes as long as some thousands of elements. */
const ELEMENTS_BETWEEN_PAUSES = 2 ** 24;

/** What one thread's bins hold, or undefined if that is not finite. */
function totalOfBins(floats: Float64Array, exponents: number): bigint | undefined {
  const integers = new BigUint64Array(floats.buffer, floats.byteOffset, floats.length);
  let total = 0n;
  for (let word = 0; word < floats.length; word++) {
    // Most words are zero, and testing a double is far cheaper than making a bigint. 2^63 would read as −0.
    if (Object.is(floats[word], 0)) continue;
    const exponent = (word >> 1) % exponents;
    if (exponent === exponents - 1) return undefined;
    const isNegative = (word >> 1) % (2 * exponents) >= exponents;
    const magnitude = integers[word] << BigInt(Math.max(exponent, 1) - 1 + 32 * (word & 1));
    total += isNegative ? -magnitude : magnitude;
  }
  return total;
}

/** The true sum of a float job as integer × 2^exponent, or undefined if a kept element is not finite. */
export function* exactTotal(blocks: Blocks): Pausable<{ integer: bigint; exponent: number } | undefined> {
  const { job, team } = blocks;
  const { kernel, exponents, tables, leastExponent } = job.type === 'f32' ? LAYOUTS.f32 : LAYOUTS.f64;
  const wordCount = tables * 2 * exponents * 2;
  const stream = blocks.stream();
  const bins = stream.room(2);

  let integer = 0n;
  for (const [start, end] of stretches(job.count, ELEMENTS_BETWEEN_PAUSES)) {
    const words = new Float64Array(blocks.buffer, bins, wordCount * team.size).fill(0);
    stream.each(start, end, ([values], _, length) =>
      team.each(kernel, stream.shares(length), ([from, to], share) => [
        values,
        from,
        to,
        job.skipNaN,
        bins + 8 * wordCount * share,
      ]),
    );
    for (const range of stretches(words.length, wordCount)) {
      const total = totalOfBins(words.subarray(...range), exponents);
      if (total === undefined) return undefined;
      integer += total;
    }
    yield;
  }
  return { integer, exponent: leastExponent };
}
