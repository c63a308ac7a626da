import { isFloatType, type NumericArray } from '@trefoil/core';
import { checkStillThere } from '@trefoil/core/internal';
import { spreadOverZero } from '../cpu/no-freedom.js';
import { shrink, withoutOverflow } from '../cpu/overflow.js';
import { LEAST_EXPONENT, roundOnce } from '../cpu/rounding.js';
import { extremumOfNothing, isExtremum, type Job, type Result } from '../job.js';
import * as loops from './loops.js';

function scaled(values: NumericArray, shrunk: boolean): NumericArray {
  return shrunk ? Float64Array.from(values).map(shrink) : values;
}

/** The inputs without the positions at which any of them is NaN. */
function withoutNaN(inputs: readonly NumericArray[]): NumericArray[] {
  const isKept = (_: number, index: number): boolean => inputs.every((input) => !Number.isNaN(input[index]));
  return inputs.map((input) => input.filter(isKept));
}

function floatSumOver({ type, exact }: Job, values: NumericArray, divisor: number): number {
  if (exact && values.every(Number.isFinite))
    return roundOnce(loops.sumInUnits(values), LEAST_EXPONENT, divisor);
  return withoutOverflow(type, 1, (shrunk) => loops.sumOfFloats(scaled(values, shrunk)) / divisor);
}

export function runReference(job: Job): Result {
  const { operation, type, skipNaN, ddof } = job;
  for (const input of job.inputs) checkStillThere(input, job.count);
  if (isExtremum(operation)) {
    const index = loops.indexOfExtreme(job.inputs[0], operation.endsWith('max'), skipNaN);
    if (index < 0) return extremumOfNothing(operation);
    return operation.startsWith('arg') ? index : job.inputs[0][index];
  }

  const [values, others] = skipNaN ? withoutNaN(job.inputs) : job.inputs;
  const isFloat = isFloatType(type);
  switch (operation) {
    case 'sum':
      return isFloat ? floatSumOver(job, values, 1) : loops.sumOfIntegers(values);
    case 'mean':
      return isFloat
        ? floatSumOver(job, values, values.length)
        : roundOnce(loops.sumOfIntegers(values), 0, values.length);
    case 'variance': {
      const divisor = values.length - ddof;
      if (divisor <= 0) return spreadOverZero(values, false);
      return withoutOverflow(type, 2, (shrunk) => loops.squaredDeviations(scaled(values, shrunk)) / divisor);
    }
    case 'dot':
      if (!isFloat) return loops.dotOfIntegers(values, others);
      return withoutOverflow(type, 2, (shrunk) =>
        loops.dotOfFloats(scaled(values, shrunk), scaled(others, shrunk)),
      );
  }
}
