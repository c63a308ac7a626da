import {
  type AnyArray,
  type AnyType,
  anyTypeOf,
  isBigIntType,
  isFloatType,
  MAX_COUNT,
  show,
  TrefoilError,
} from '@trefoil/core';
import {
  ARRAY_NAMES,
  checkFlag,
  checkInteger,
  checkOptionNames,
  type ForeignNames,
  invalidArgument,
  NAN_NAMES,
  refusal,
  synonyms,
} from '@trefoil/core/internal';
import type { Operation, SumOptions, VarianceOptions } from './types.js';

export type JobOptions = SumOptions & VarianceOptions;
export type Result = number | bigint;

/** A reduction with its arguments checked, apart from where its data lives. */
export interface Task extends Required<JobOptions> {
  operation: Operation;
  /** The type that the inputs are read as. */
  type: AnyType;
  count: number;
}

export interface Job<Input = AnyArray> extends Task {
  /** Two for `dot`, else one. */
  inputs: readonly Input[];
  /** For an exact sum of floats: unless one is not finite, it gives a bigint in units of the least f64. */
  isUnrounded?: boolean;
}

export type Extremum = Extract<Operation, 'min' | 'max' | 'argmin' | 'argmax'>;

export function isExtremum(operation: Operation): operation is Extremum {
  return operation.endsWith('min') || operation.endsWith('max');
}

const FOREIGN: ForeignNames = {
  ...ARRAY_NAMES,
  ...synonyms('axis axes dim', 'left out: reduceAxis reduces along an axis'),
  ...NAN_NAMES,
  initial: (value) => typeof value === 'number' && 'left out: combine it with the result',
  keepdims: 'left out: the result is one number',
};

const FOREIGN_TO_EXTREMA: ForeignNames = {
  ...FOREIGN,
  index: (flag) => flag === true && 'left out: argmin and argmax give the index',
};

const FOREIGN_TO: Partial<Record<Operation, ForeignNames>> = {
  min: FOREIGN_TO_EXTREMA,
  max: FOREIGN_TO_EXTREMA,
  variance: { ...FOREIGN, correction: (correction) => correction !== 0 && 'ddof', unbiased: 'ddof' },
};

export function createTask(operation: Operation, type: AnyType, count: number, options: JobOptions): Task {
  checkOptionNames(options, ['exact', 'skipNaN', 'ddof'], FOREIGN_TO[operation] ?? FOREIGN);
  const exact = checkFlag('exact', options.exact);
  if (exact && (operation === 'variance' || operation === 'dot')) {
    throw invalidArgument('exact', exact, `false for ${operation}: only sum and mean have an exact form`);
  }
  if (count === 0 && isExtremum(operation)) {
    throw new TrefoilError('empty-input', `values is empty, but ${operation} needs at least one element`);
  }
  const skipNaN = checkFlag('skipNaN', options.skipNaN) && isFloatType(type);
  return {
    operation,
    type,
    count,
    exact,
    skipNaN,
    ddof: checkInteger('ddof', options.ddof ?? 0, 0, MAX_COUNT),
  };
}

/** The type that holds both of `dot`'s inputs without loss. */
function commonType(a: AnyArray, b: AnyArray): AnyType {
  const types = [anyTypeOf(a, 'a'), anyTypeOf(b, 'b')];
  if (a.length !== b.length) throw invalidArgument("b's length", b.length, `the same as a's, ${a.length}`);
  if (types[0] === types[1]) return types[0];
  if (types.some(isBigIntType))
    throw refusal(
      `a is ${show(a)} and b is ${show(b)}, but 64-bit integers must meet their own class; convert one`,
    );
  if (types.some(isFloatType)) return 'f64';
  const unsigned = types[0] === 'u32' ? a : b;
  if (unsigned.BYTES_PER_ELEMENT < 4) return 'i32';
  throw refusal(
    'one of a and b is a Uint32Array and the other is signed, but no 32-bit type holds both; convert one',
  );
}

export function createJob(operation: Operation, inputs: readonly AnyArray[], options: JobOptions): Job {
  const type = operation === 'dot' ? commonType(inputs[0], inputs[1]) : anyTypeOf(inputs[0]);
  return { ...createTask(operation, type, inputs[0].length, options), inputs };
}

/** What an extremum gives when every element was skipped: as NumPy's nanmin and nanargmin. */
export function extremumOfNothing(operation: Operation): number {
  if (!operation.startsWith('arg')) return Number.NaN;
  throw new TrefoilError(
    'empty-input',
    `values holds only NaN, but ${operation} with skipNaN needs a number`,
  );
}
