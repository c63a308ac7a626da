// The sample's inputs, and the check on their sums.
import { createRand, F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/core';
import type { SampleType } from './settings.js';

export type SampleArray = Int32Array | Float32Array | Float64Array;

export const ARRAYS = { int: Int32Array, float: Float32Array, double: Float64Array } as const;

/** RAND_MAX in the element's own precision. */
const DIVISORS = { int: 1, float: 2 ** 31, double: 2 ** 31 - 1 };

const PROBE_SEED = 2;

/** Every element is a whole number over `divisor`, so the true sum is known without adding any floats. */
export interface Input {
  type: SampleType;
  values: SampleArray;
  divisor: number;
  /** The sum of the whole numbers. */
  numerator: bigint;
  /** Whether every order of additions gives the true sum. */
  isExact: boolean;
}

function build(type: SampleType, count: number, divisor: number, next: () => number): Omit<Input, 'isExact'> {
  const values = new ARRAYS[type](count);
  // Split in two, so that the running totals stay exact in doubles.
  let [low, high] = [0, 0];
  for (let i = 0; i < count; i++) {
    const whole = next();
    values[i] = whole / divisor;
    low += whole & 0xffff;
    high += whole >> 16;
  }
  return { type, values, divisor, numerator: (BigInt(high) << 16n) + BigInt(low) };
}

/** The CUDA sample's input: the low byte of each draw, over RAND_MAX for floats. */
export function sampleInput(type: SampleType, count: number): Input {
  const rand = createRand();
  const input = build(type, count, DIVISORS[type], () => rand() & 255);
  return { ...input, isExact: type === 'int' || (type === 'float' && input.numerator <= 2 ** 24) };
}

/**
 * The sample's input is never negative, and a bound on its float sum can hide a few lost elements. This one
 * has both signs and must come out exactly: an f32 holds every partial sum of up to 2^24 ones of each sign.
 */
export function signedProbe(type: SampleType, count: number): Input {
  const rand = createRand(PROBE_SEED);
  const left = [2 ** 24, 2 ** 24];
  const one = (): number => {
    const side = rand() >> 30;
    return left[side]-- > 0 ? 2 * side - 1 : 0;
  };
  // Odd, so never zero. For doubles they are short enough that 2^30 of them add exactly.
  const odd = (): number => ((rand() << 1) >> (type === 'double' ? 9 : 0)) | 1;
  return { ...build(type, count, 1, type === 'float' ? one : odd), isExact: true };
}

/** How a sum was computed: the most roundings that one element can have been through, in each precision. */
export interface Roundings {
  f32: number;
  f64: number;
}

export interface Check {
  passed: boolean;
  expected: number | bigint;
  allowed: number;
}

export function checkSum(
  { type, divisor, numerator, isExact }: Input,
  got: number | bigint,
  roundings: Roundings,
): Check {
  if (type === 'int') return { passed: got === numerator, expected: numerator, allowed: 0 };
  const expected = Number(numerator) / divisor;
  // No element is negative, so the sum is also the sum of magnitudes. The elements' own division, that of
  // `expected` and the subtraction below are three more roundings.
  const [single, double] = [gamma(roundings.f32, F32_ROUNDOFF), gamma(roundings.f64 + 3, F64_ROUNDOFF)];
  const allowed = isExact ? 0 : (single + double + single * double) * expected;
  return { passed: Math.abs(Number(got) - expected) <= allowed, expected, allowed };
}
