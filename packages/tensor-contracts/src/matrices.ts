import { type Contract, FLOAT_FORMATS } from '@trefoil/oracle';
import {
  createResult,
  defineJob,
  type FloatOptions,
  type Matrix,
  quantumOf,
  stored,
  sumError,
  typeOf,
} from './job.js';

type Product = Record<'a' | 'b', Float32Array> & Record<'m' | 'n' | 'k', number>;

export function createMatmulContract(options: FloatOptions = {}): Contract<Product, { c: Float32Array }> {
  const type = typeOf(options);
  const job = {
    name: 'matmul',
    signature: `a: ${type}[m, k], b: ${type}[k, n] -> c: ${type}[m, n]`,
    reach: ({ k }: Record<string, number>) => Math.sqrt(FLOAT_FORMATS[type].most / 4 / k),
    mistakes: {
      transposedA: 'a read by columns',
      transposedB: 'b read by columns',
      transposedC: 'c written by columns',
      tail: 'a product over the whole tiles of 16 along k: the tail is dropped',
    },
  };
  return defineJob(job, ({ a, b, m, n, k }, mistake) => {
    const [result, quantum] = [createResult(m * n), quantumOf(a) * quantumOf(b)];
    const { truth, scale, allowed } = result;
    const [aRow, aStep] = mistake === 'transposedA' ? [1, m] : [k, 1];
    const [bRow, bStep] = mistake === 'transposedB' ? [1, k] : [n, 1];
    const [cRow, cStep] = mistake === 'transposedC' ? [1, m] : [n, 1];
    for (let row = 0; row < m; row++) {
      let terms = 0;
      for (let inner = 0; inner < (mistake === 'tail' ? k - (k % 16) : k); inner++) {
        const factor = a[row * aRow + inner * aStep];
        terms += Number(factor !== 0);
        for (let column = 0; column < n; column++) {
          const term = factor * b[inner * bRow + column * bStep];
          truth[row * cRow + column * cStep] += term;
          scale[row * cRow + column * cStep] += Math.abs(term);
        }
      }
      for (let [column, at] = [0, row * cRow]; column < n; column++, at += cStep)
        allowed[at] = sumError(terms, scale[at], quantum);
    }
    return { c: stored(type, result) };
  });
}

export function createTransposeContract(
  options: FloatOptions = {},
): Contract<Matrix, { result: Float32Array }> {
  const type = typeOf(options);
  const job = {
    name: 'transpose',
    signature: `values: ${type}[rows, columns] -> result: ${type}[columns, rows]`,
    isExact: true,
    reach: () => FLOAT_FORMATS[type].most,
    mistakes: { copy: 'a plain copy', swapped: 'a transpose with rows and columns swapped' },
  };
  return defineJob(job, ({ values, ...sizes }, mistake) => {
    const [rows, columns] = mistake === 'swapped' ? [sizes.columns, sizes.rows] : [sizes.rows, sizes.columns];
    return {
      result: {
        truth:
          mistake === 'copy'
            ? values
            : values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]),
      },
    };
  });
}
