// Plain references in f64, as a user would write them for `--against`.
import type { Implementation } from '@trefoil/oracle';

type Input = Record<'values' | 'weights' | 'biases' | 'logits' | 'a' | 'b' | 'keys', Float64Array> &
  Record<'rows' | 'columns' | 'epsilon' | 'm' | 'n' | 'k' | 'bucketCount', number>;

function eachRow(
  values: Float64Array,
  { rows, columns }: Input,
  width: number,
  of: (row: Float64Array) => ArrayLike<number>,
): Float64Array {
  const result = new Float64Array(rows * width);
  for (let row = 0; row < rows; row++)
    result.set(of(values.subarray(row * columns, (row + 1) * columns)), row * width);
  return result;
}

const sumOf = (row: Float64Array): number => row.reduce((a, b) => a + b);
const maxOf = (row: Float64Array): number => row.reduce((a, b) => Math.max(a, b));

function normalised(row: Float64Array, { weights, columns, epsilon }: Input): Float64Array {
  const root = Math.sqrt(sumOf(row.map((value) => value * value)) / columns + epsilon);
  return row.map((value, i) => (value / root) * weights[i]);
}

const MATRIX = 'f32[rows, columns]';
const NORM = `values: ${MATRIX}, weights: f32[columns], epsilon = 1e-5`;

const ALL: Record<string, [signature: string, reference: (input: Input) => object]> = {
  scan: [
    'values: u32[count] -> sums: u32[count]',
    ({ values }) => {
      const sums = new Uint32Array(values.length);
      for (let i = 1; i < values.length; i++) sums[i] = sums[i - 1] + values[i - 1];
      return { sums };
    },
  ],
  sort: [
    'keys: u32[count], values: u32[count] -> sortedKeys: u32[count], sortedValues: u32[count]',
    ({ keys, values }) => {
      const order = keys.map((_, i) => i).sort((a, b) => keys[a] - keys[b] || a - b);
      return { sortedKeys: order.map((i) => keys[i]), sortedValues: order.map((i) => values[i]) };
    },
  ],
  histogram: [
    'keys: u32[count] in [0, bucketCount - 1] -> counts: u32[bucketCount]',
    ({ keys, bucketCount }) => {
      const counts = new Uint32Array(bucketCount);
      for (const key of keys) counts[key]++;
      return { counts };
    },
  ],
  'row-sum': [
    `values: ${MATRIX} -> sums: f32[rows]`,
    (input) => ({ sums: eachRow(input.values, input, 1, (row) => [sumOf(row)]) }),
  ],
  argmax: [
    `values: ${MATRIX} -> indices: u32[rows]`,
    (input) => ({ indices: eachRow(input.values, input, 1, (row) => [row.indexOf(maxOf(row))]) }),
  ],
  softmax: [
    `logits: ${MATRIX} -> probabilities: ${MATRIX}`,
    (input) => ({
      probabilities: eachRow(input.logits, input, input.columns, (row) => {
        const most = maxOf(row);
        const terms = row.map((logit) => Math.exp(logit - most));
        const total = sumOf(terms);
        return terms.map((term) => term / total);
      }),
    }),
  ],
  'rms-norm': [
    `${NORM} -> result: ${MATRIX}`,
    (input) => ({ result: eachRow(input.values, input, input.columns, (row) => normalised(row, input)) }),
  ],
  'layer-norm': [
    `${NORM}, biases: f32[columns] -> result: ${MATRIX}`,
    (input) => ({
      result: eachRow(input.values, input, input.columns, (row) => {
        const mean = sumOf(row) / row.length;
        return normalised(
          row.map((value) => value - mean),
          input,
        ).map((value, i) => value + input.biases[i]);
      }),
    }),
  ],
  matmul: [
    'a: f32[m, k], b: f32[k, n] -> c: f32[m, n]',
    ({ a, b, m, n, k }) => {
      const c = new Float64Array(m * n);
      for (let i = 0; i < m; i++)
        for (let p = 0; p < k; p++) for (let j = 0; j < n; j++) c[i * n + j] += a[i * k + p] * b[p * n + j];
      return { c };
    },
  ],
  transpose: [
    `values: ${MATRIX} -> result: f32[columns, rows]`,
    ({ values, rows, columns }) => ({
      result: values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]),
    }),
  ],
};

export const REFERENCES: Readonly<
  Record<string, [signature: string, reference: Implementation] | undefined>
> = ALL;
