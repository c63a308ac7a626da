import { show } from '@trefoil/core';
import { Ratio } from '../arithmetic/ratio.js';
import type { Failure } from './failure.js';

/** The right values for one number: just one, or all within a bound of the truth. */
export type Expectation =
  | { kind: 'identical'; value: number | bigint; zeroSignMatters?: boolean }
  | { kind: 'within'; truth: Ratio; allowed: Ratio; format: 'f32' | 'f64' };

function showNumber(value: unknown): string {
  if (typeof value === 'bigint') return `${value}n`;
  return Object.is(value, -0) ? '-0' : show(value);
}

function isWithin({ truth, allowed, format }: Expectation & { kind: 'within' }, got: unknown): boolean {
  if (typeof got !== 'number' || Number.isNaN(got)) return false;
  if (Number.isFinite(got)) return Ratio.of(got).minus(truth).abs().compare(allowed) <= 0;
  // An infinity is right where some allowed value rounds to it.
  const farthest = truth.plus(allowed.times(Math.sign(got)));
  return (format === 'f32' ? farthest.toFloat32() : farthest.toNumber()) === got;
}

export function judgeNumber(output: string, expectation: Expectation, got: unknown): Failure[] {
  if (expectation.kind === 'identical') {
    const { value, zeroSignMatters } = expectation;
    if (Object.is(got, value) || (got === value && !zeroSignMatters)) return [];
    const message = `${output} is ${showNumber(got)}, but must be exactly ${showNumber(value)}`;
    return [{ message, output, expected: value, got, allowed: 0 }];
  }
  if (isWithin(expectation, got)) return [];
  const [expected, allowed] = [expectation.truth.toNumber(), expectation.allowed.toNumber()];
  const message = `${output} is ${showNumber(got)}, but must be within ${allowed.toPrecision(3)} of ${expected}`;
  return [{ message, output, expected, got, allowed }];
}
