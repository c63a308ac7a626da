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

/** In roundoffs. WGSL's exp may be 3 + 2|x| units in the last place off, and its argument is rounded before that. */
const expError = (shifted: number, logit: number, most: number): number =>
  6 + 5 * Math.abs(shifted) + 2 * (Math.abs(logit) + Math.abs(most));
/** For each term: an addition, and in an online softmax a rescaling by another exp. */
const PER_TERM = 8;
/** A division, or a logarithm and a subtraction. */
const FINISH = 16;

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
    const { truth, allowed } = result;
    for (let row = 0; row < rows; row++) {
      const [own, start] = [rowOf(logits, row, columns), row * columns];
      let most = mistake === 'zero' ? 0 : Number.NEGATIVE_INFINITY;
      for (const logit of own) most = mistake === 'unshifted' ? 0 : Math.max(most, logit);
      let [sum, sumError] = [0, 0];
      for (let column = 0; column < columns; column++) {
        const shifted = own[column] - most;
        const term = Math.exp(mistake === 'binary' ? shifted * Math.LN2 : shifted);
        truth[start + column] = mistake ? Math.fround(term) : term;
        // Among equal logits it is the same error, which cancels, but one bound serves all.
        allowed[start + column] = expError(shifted, own[column], most);
        sum += mistake === 'last' && column === columns - 1 ? 0 : truth[start + column];
        sumError += term * allowed[start + column];
      }
      const shared = sumError / sum + 3 * Math.log(columns) + PER_TERM * columns + FINISH;
      for (let at = start; at < start + columns; at++) {
        const roundoffs = allowed[at] + shared;
        truth[at] /= sum;
        allowed[at] = Math.min(
          1,
          truth[at] * (roundoffs * U < 1 ? growthOf(roundoffs) : 2 ** 100) + 2 * FLUSH,
        );
      }
    }
    return { probabilities: stored(type, { ...result, scale: truth }, 2) };
  });
}
