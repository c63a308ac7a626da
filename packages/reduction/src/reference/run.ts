import { isBigIntArray, isFloatType, type NumericArray } from '@trefoil/core';
import { guardAgainstDetaching, type Pausable } from '@trefoil/core/internal';
import { shrink, withoutOverflow } from '../cpu/overflow.js';
import { LEAST_EXPONENT, roundOnce } from '../cpu/rounding.js';
import { varianceWithZeroDivisor } from '../cpu/zero-divisor.js';
import { extremumOfNothing, isExtremum, type Job, type Result } from '../job.js';
import * as loops from './loops.js';

function* scaled(values: NumericArray, shrunk: boolean): Pausable<NumericArray> {
  return shrunk ? yield* loops.mapKept(values, shrink, []) : values;
}

function* floatSumOver(
  { type, exact, isUnrounded }: Job,
  values: NumericArray,
  divisor: number,
): Pausable<Result> {
  const units = exact ? yield* loops.sumInUnits(values) : undefined;
  if (units !== undefined) return isUnrounded ? units : roundOnce(units, LEAST_EXPONENT, divisor);
  return yield* withoutOverflow(type, 1, function* (shrunk) {
    return (yield* loops.sumOfFloats(yield* scaled(values, shrunk))) / divisor;
  });
}

function* reduce(job: Job): Pausable<Result> {
  const { operation, type, inputs, skipNaN, ddof } = job;
  if (isExtremum(operation)) {
    const index = yield* loops.indexOfExtreme(inputs[0], operation.endsWith('max'), skipNaN);
    if (index < 0) return extremumOfNothing(operation);
    return operation.startsWith('arg') ? index : inputs[0][index];
  }

  const kept: NumericArray[] = [];
  const numbers = inputs as readonly NumericArray[];
  for (const input of numbers) kept.push(skipNaN ? yield* loops.mapKept(input, Number, numbers) : input);
  const [values, others] = kept;
  const isFloat = isFloatType(type);
  switch (operation) {
    case 'sum':
      return yield* isFloat ? floatSumOver(job, values, 1) : loops.sumOfIntegers(values);
    case 'mean':
      return isFloat
        ? yield* floatSumOver(job, values, values.length)
        : roundOnce(yield* loops.sumOfIntegers(values), 0, values.length);
    case 'variance': {
      const divisor = values.length - ddof;
      if (divisor <= 0) return varianceWithZeroDivisor(values, false);
      const [whole] = inputs;
      // An f64 would round 64-bit integers, but holds the differences of those that lie close together.
      const near = isBigIntArray(whole)
        ? yield* loops.mapKept(whole, (own) => Number(own - whole[0]), [])
        : values;
      return yield* withoutOverflow(type, 2, function* (shrunk) {
        return (yield* loops.squaredDeviations(yield* scaled(near, shrunk))) / divisor;
      });
    }
    case 'dot':
      if (!isFloat) return yield* loops.dotOfIntegers(values, others);
      return yield* withoutOverflow(type, 2, function* (shrunk) {
        return yield* loops.dotOfFloats(yield* scaled(values, shrunk), yield* scaled(others, shrunk));
      });
  }
}

export function runReference(job: Job): Pausable<Result> {
  return guardAgainstDetaching(job.inputs, job.count, reduce(job));
}
