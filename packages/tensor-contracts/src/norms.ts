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
  type Type,
  typeOf,
  U,
} from './job.js';

type RmsInput = Matrix & { weights: Float32Array; epsilon: number };
type LayerInput = RmsInput & { biases: Float32Array };
type Output = { result: Float32Array };

/** In roundoffs: WGSL's square root and division, which are 4.5 and 2.5 units in the last place, and three products. */
const FINISH = 20;
/** In roundoffs, besides one for each term of a mean: a square or a difference, a division and the adding of epsilon. */
const MEAN = 8;
/** In f16 and bf16, the normalised value and its product may be stored before the result is. */
const STORES = 3;

function jobOf(
  name: string,
  type: Type,
  more: string,
): { name: string; signature: string; maxWork: number; reach(sizes: Record<string, number>): number } {
  const matrix = `${type}[rows, columns]`;
  return {
    name,
    signature: `values: ${matrix}, weights: ${type}[columns], ${more}epsilon: f32 in [1e-6, 1e-2] -> result: ${matrix}`,
    maxWork: 2 ** 22 + 2 ** 16,
    reach: ({ columns }) => Math.min(FLOAT_FORMATS[type].most / 2, 2 ** 61 / Math.sqrt(columns)),
  };
}

export function createRmsNormContract(options: FloatOptions = {}): Contract<RmsInput, Output> {
  const type = typeOf(options);
  const mistakes = {
    outside: 'epsilon added after the square root',
    without: 'a norm without epsilon',
    sum: 'the sum of the squares in place of their mean',
    unweighted: 'a norm without the weights',
  };
  return defineJob(
    { ...jobOf('rms-norm', type, ''), mistakes },
    ({ values, weights, rows, columns, epsilon }, mistake) => {
      const result = createResult(values.length);
      for (let row = 0; row < rows; row++) {
        const own = rowOf(values, row, columns);
        let [squares, terms] = [0, 0];
        for (const value of own) {
          squares += value * value;
          terms += Number(value !== 0);
        }
        const mean = mistake === 'sum' ? squares : squares / columns;
        const root =
          mistake === 'outside'
            ? Math.sqrt(mean) + epsilon
            : Math.sqrt(mean + (mistake === 'without' ? 0 : epsilon));
        // A sum may come out too small by its whole error, and the root halves that.
        const share = growthOf(terms + MEAN) / 2 + growthOf(FINISH);
        for (let [column, at] = [0, row * columns]; column < columns; column++, at++) {
          const weight = mistake === 'unweighted' ? 1 : weights[column];
          result.truth[at] = (own[column] / root) * weight;
          result.scale[at] = Math.abs(result.truth[at]);
          result.allowed[at] = share * result.scale[at] + FLUSH * (1 + Math.abs(weight) + 1 / root);
        }
      }
      return { result: stored(type, result, STORES) };
    },
  );
}

export function createLayerNormContract(options: FloatOptions = {}): Contract<LayerInput, Output> {
  const type = typeOf(options);
  const mistakes = {
    unbiased: 'the unbiased variance, over columns − 1',
    outside: 'epsilon added after the square root',
    uncentred: 'a variance about 0, as in an RMS norm',
    unshifted: 'a norm without the biases',
  };
  const job = { ...jobOf('layer-norm', type, `biases: ${type}[columns], `), mistakes };
  return defineJob(job, ({ values, weights, biases, rows, columns, epsilon }, mistake) => {
    const result = createResult(values.length);
    const growth = growthOf(columns + MEAN);
    for (let row = 0; row < rows; row++) {
      const own = rowOf(values, row, columns);
      let [sum, magnitude, squares] = [0, 0, 0];
      for (const value of own) {
        sum += value;
        magnitude += Math.abs(value);
      }
      const mean = sum / columns;
      for (const value of own) squares += (mistake === 'uncentred' ? value : value - mean) ** 2;
      const variance = squares / (mistake === 'unbiased' ? columns - 1 : columns);
      const meanError = (growth * magnitude) / columns;
      // The middle term is Welford's, whose running mean is off by as much. The mean of the squares less the squared mean needs far more.
      const varianceError =
        growth * (variance + epsilon) + 2 * meanError * Math.sqrt(variance) + meanError ** 2;
      const factor =
        1 / (mistake === 'outside' ? Math.sqrt(variance) + epsilon : Math.sqrt(variance + epsilon));
      const factorAt = (error: number): number =>
        1 / Math.sqrt(Math.max(epsilon, variance + epsilon + error));
      const largest = factorAt(-varianceError);
      const factorError =
        Math.max(largest - factorAt(0), factorAt(0) - factorAt(varianceError)) + growthOf(FINISH) * largest;
      for (let [column, at] = [0, row * columns]; column < columns; column++, at++) {
        const [centred, weight, bias] = [
          own[column] - mean,
          weights[column],
          mistake === 'unshifted' ? 0 : biases[column],
        ];
        result.truth[at] = centred * factor * weight + bias;
        result.scale[at] = Math.abs(centred * factor * weight) + Math.abs(bias);
        result.allowed[at] =
          Math.abs(weight) * (meanError * largest + Math.abs(centred) * factorError + FLUSH) +
          2 * U * result.scale[at] +
          FLUSH;
      }
    }
    return { result: stored(type, result, STORES) };
  });
}
