import { type Contract, FLOAT_FORMATS } from '@trefoil/oracle';
import {
  createResult,
  defineJob,
  type FloatOptions,
  type Matrix,
  quantumOf,
  rowOf,
  stored,
  sumError,
  typeOf,
} from './job.js';

export function createRowSumContract(options: FloatOptions = {}): Contract<Matrix, { sums: Float32Array }> {
  const type = typeOf(options);
  const job = {
    name: 'row-sum',
    signature: `values: ${type}[rows, columns] -> sums: ${type}[rows]`,
    reach: ({ columns }: Record<string, number>) => FLOAT_FORMATS[type].most / 4 / columns,
    mistakes: {
      last: 'sums without the last column',
      tail: 'sums of the whole tiles of 32: the tail is dropped',
      mean: 'the means',
      transposed: 'sums of the array read by columns',
    },
  };
  return defineJob(job, ({ values, rows, columns }, mistake) => {
    const [result, quantum] = [createResult(rows), quantumOf(values)];
    const count = mistake === 'last' ? columns - 1 : mistake === 'tail' ? columns - (columns % 32) : columns;
    for (let row = 0; row < rows; row++) {
      let [sum, magnitude, terms] = [0, 0, 0];
      for (let column = 0; column < count; column++) {
        const value = values[mistake === 'transposed' ? column * rows + row : row * columns + column];
        sum += value;
        magnitude += Math.abs(value);
        terms += Number(value !== 0);
      }
      result.truth[row] = mistake === 'mean' ? sum / columns : sum;
      result.allowed[row] = sumError(terms, magnitude, mistake === 'mean' ? 0 : quantum);
      result.scale[row] = magnitude;
    }
    return { sums: stored(type, result) };
  });
}

export function createArgmaxContract(options: FloatOptions = {}): Contract<Matrix, { indices: Uint32Array }> {
  const type = typeOf(options);
  const job = {
    name: 'argmax',
    signature: `values: ${type}[rows, columns] -> indices: u32[rows]`,
    isExact: true,
    reach: () => FLOAT_FORMATS[type].most,
    mistakes: {
      last: 'the last of ties',
      zero: 'a maximum that starts from 0',
      magnitude: 'the largest magnitude',
      least: 'the least value',
    },
  };
  return defineJob(job, ({ values, rows, columns }, mistake) => {
    const keyOf = {
      magnitude: Math.abs,
      least: (value: number) => -value,
      zero: (value: number) => Math.max(0, value),
    }[mistake as 'least'];
    const keys = keyOf ? values.map(keyOf) : values;
    const truth = new Uint32Array(rows).map((_, row) => {
      const own = rowOf(keys, row, columns);
      let best = 0;
      for (let column = 1; column < columns; column++)
        if (own[column] > own[best] || (mistake === 'last' && own[column] === own[best])) best = column;
      return best;
    });
    return { indices: { truth } };
  });
}
