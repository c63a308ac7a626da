import type { Blocks, WasmJob } from './blocks.js';

/** The bin tables of assembly/exact-bins.ts. */
const LAYOUTS = {
  f32: { exponents: 256, tables: 4, leastExponent: -149 },
  f64: { exponents: 2048, tables: 1, leastExponent: -1074 },
};

/** The true sum of a float job as integer × 2^exponent, or undefined if a kept element is not finite. */
export function exactTotal(blocks: Blocks, job: WasmJob): { integer: bigint; exponent: number } | undefined {
  const isF32 = job.type === 'f32';
  const { exponents, tables, leastExponent } = isF32 ? LAYOUTS.f32 : LAYOUTS.f64;
  const bin = isF32 ? blocks.kernels.binF32 : blocks.kernels.binF64;
  const wordCount = tables * 2 * exponents * 2;
  const { floats, integers, output } = blocks;

  floats.fill(0, 0, wordCount);
  blocks.forEachPiece(job, ([values], _, length) => bin(values, 0, length, job.skipNaN, output));

  let integer = 0n;
  for (let word = 0; word < wordCount; word++) {
    // Most words are zero, and testing a double is far cheaper than making a bigint. 2^63 would read as −0.
    if (Object.is(floats[word], 0)) continue;
    const exponent = (word >> 1) % exponents;
    if (exponent === exponents - 1) return undefined;
    const isNegative = (word >> 1) % (2 * exponents) >= exponents;
    const magnitude =
      BigInt.asUintN(64, integers[word]) << BigInt(Math.max(exponent, 1) - 1 + 32 * (word & 1));
    integer += isNegative ? -magnitude : magnitude;
  }
  return { integer, exponent: leastExponent };
}
