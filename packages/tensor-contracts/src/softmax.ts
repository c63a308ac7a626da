import { type Contract, FLOAT_FORMATS } from '@trefoil/oracle';
import {
  createResult,
  defineJob,
  FLUSH,
  type FloatOptions,
  growthOf,
  type Matrix,
  rowOf,
  stored,
  typeOf,
  U,
} from './job.js';

type Input = Omit<Matrix, 'values'> & { logits: Float32Array };

/** For each term, in roundoffs: an addition, and in an online softmax a rescaling by another exp. */
const PER_TERM = 8;
/** In roundoffs: a division, or a logarithm and a subtraction. */
const FINISH = 16;

/**
 * How far the logarithm of a term may be off, beside that of the row's largest. WGSL's exp may err by 3 + 2|x| units in the
 * last place, its argument is rounded, and the logits may be multiplied by log₂ e before they are subtracted.
 */
function logError(logit: number, most: number): number {
  return U * (12 + 5 * (most - logit) + 2 * (Math.abs(logit) + Math.abs(most)));
}

/** Each term lies in an interval, and a probability is least when its own term is and the others are largest. */
function boundRow(logits: Float32Array, most: number, truth: Float64Array, allowed: Float64Array): void {
  const [first, lows] = [logits.indexOf(most), allowed];
  const highOf = (column: number): number => {
    const error = column === first ? 0 : logError(logits[column], most);
    return error < 0.5
      ? truth[column] * (1 + error + error * error)
      : Math.exp(Math.min(logits[column] - most + error, 600));
  };
  let [sum, lowSum, highSum] = [0, 0, 0];
  for (let column = 0; column < logits.length; column++) {
    lows[column] = column === first ? 1 : truth[column] * Math.max(0, 1 - logError(logits[column], most));
    sum += truth[column];
    lowSum += lows[column];
    highSum += highOf(column);
  }
  // The last term is for a port that subtracts the maximum and the sum's logarithm as one number.
  const shared =
    growthOf(PER_TERM * logits.length + FINISH + 8 * Math.log(logits.length)) +
    Math.expm1(Math.min(Math.log(highSum), 2 * U * Math.abs(most)));
  for (let column = 0; column < logits.length; column++) {
    const [low, high, exact] = [lows[column], highOf(column), truth[column] / sum];
    const [least, largest] = [
      low / (low + Math.max(0, highSum - high)) || 0,
      high / (high + Math.max(0, lowSum - low)),
    ];
    allowed[column] = Math.min(1, Math.max(exact - least, largest - exact) + shared * largest + 2 * FLUSH);
  }
}

export function createSoftmaxContract(
  options: FloatOptions = {},
): Contract<Input, { probabilities: Float32Array }> {
  const type = typeOf(options);
  const job = {
    name: 'softmax',
    signature: `logits: ${type}[rows, columns] -> probabilities: ${type}[rows, columns]`,
    maxWork: 2 ** 22 + 2 ** 16,
    reach: () => FLOAT_FORMATS[type].most / 8,
    mistakes: {
      unshifted: 'a softmax that does not subtract the maximum',
      zero: 'a maximum that starts from 0',
      last: 'a sum without the last column',
      binary: 'powers of 2 in place of e',
    },
  };
  return defineJob(job, ({ logits, rows, columns }, mistake) => {
    const result = createResult(logits.length);
    for (let row = 0; row < rows; row++) {
      const [own, start] = [rowOf(logits, row, columns), row * columns];
      const [truth, allowed] = [
        result.truth.subarray(start, start + columns),
        result.allowed.subarray(start, start + columns),
      ];
      let most = own[0];
      for (const logit of own) most = Math.max(most, logit);
      for (let column = 0; column < columns; column++) truth[column] = Math.exp(own[column] - most);
      boundRow(own, most, truth, allowed);
      const shift = mistake === 'unshifted' ? 0 : mistake === 'zero' ? Math.max(0, most) : most;
      if (mistake) truth.set(own.map((logit) => (mistake === 'binary' ? 2 : Math.E) ** (logit - shift)));
      let sum = 0;
      for (let column = 0; column < columns - Number(mistake === 'last'); column++) sum += truth[column];
      for (let column = 0; column < columns; column++) truth[column] /= sum;
    }
    return { probabilities: stored(type, { ...result, scale: result.truth }, 2) };
  });
}
