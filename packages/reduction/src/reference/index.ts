// The functions of the package's main entry, synchronous and in plain loops.

import type { AnyArray, BigIntArray, IntegerArray } from '@trefoil/core';
import { runNow } from '@trefoil/core/internal';
import { createJob, type Result } from '../job.js';
import { axisJob, segmentsJob } from '../parts/job.js';
import { runPartsReference } from '../parts/reference.js';
import type {
  AxisOptions,
  DotOf,
  ElementOf,
  PartOperation,
  PartOptions,
  ReductionOptions,
  ResultsOf,
  SumOf,
  SumOptions,
  VarianceOptions,
} from '../types.js';
import { runReference } from './run.js';

function reduce(...call: Parameters<typeof createJob>): Result {
  return runNow(runReference(createJob(...call)));
}

export function sum<Values extends AnyArray>(values: Values, options: SumOptions = {}): SumOf<Values> {
  return reduce('sum', [values], options) as SumOf<Values>;
}

export function min<Values extends AnyArray>(
  values: Values,
  options: ReductionOptions = {},
): ElementOf<Values> {
  return reduce('min', [values], options) as ElementOf<Values>;
}

export function max<Values extends AnyArray>(
  values: Values,
  options: ReductionOptions = {},
): ElementOf<Values> {
  return reduce('max', [values], options) as ElementOf<Values>;
}

export function argmin(values: AnyArray, options: ReductionOptions = {}): number {
  return reduce('argmin', [values], options) as number;
}

export function argmax(values: AnyArray, options: ReductionOptions = {}): number {
  return reduce('argmax', [values], options) as number;
}

export function mean(values: AnyArray, options: SumOptions = {}): number {
  return reduce('mean', [values], options) as number;
}

export function variance(values: AnyArray, options: VarianceOptions = {}): number {
  return reduce('variance', [values], options) as number;
}

export function dot<A extends AnyArray, B extends AnyArray>(
  a: A,
  b: B,
  options: ReductionOptions = {},
): DotOf<A, B> {
  return reduce('dot', [a, b], options) as DotOf<A, B>;
}

export function reduceAxis<Values extends AnyArray, Op extends PartOperation>(
  values: Values,
  options: AxisOptions<Op>,
): ResultsOf<Values, Op> {
  return runNow(runPartsReference(axisJob(values, options))) as ResultsOf<Values, Op>;
}

export function reduceSegments<Values extends AnyArray, Op extends PartOperation>(
  values: Values,
  offsets: IntegerArray | BigIntArray,
  options: PartOptions<Op>,
): ResultsOf<Values, Op> {
  return runNow(runPartsReference(segmentsJob(values, offsets, options))) as ResultsOf<Values, Op>;
}
