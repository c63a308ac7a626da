import { type SortedCsrMatrix, TrefoilError } from '@trefoil/core';
import { convertElements } from '../convert.js';
import { formatShape } from './header.js';
import type { NpyArray } from './read.js';

/** The elements of a dense matrix that are not 0, in f64. */
export function csrFromNpy({ shape, data }: Pick<NpyArray, 'shape' | 'data'>): SortedCsrMatrix {
  if (shape.length !== 2 || shape.includes(0)) {
    const message = `the shape is ${formatShape(shape)}, but a matrix's is (rows, columns), and not empty`;
    throw new TrefoilError('invalid-file', message);
  }
  const [rowCount, columnCount] = shape;
  const dense = convertElements(data, 'float64');
  const count = dense.reduce((sum, value) => sum + Number(value !== 0), 0);
  const [rowOffsets, columns, values] = [
    new Uint32Array(rowCount + 1),
    new Uint32Array(count),
    new Float64Array(count),
  ];
  for (let row = 0, k = 0; row < rowCount; row++) {
    for (let column = 0; column < columnCount; column++) {
      const value = dense[row * columnCount + column];
      if (value === 0) continue;
      columns[k] = column;
      values[k++] = value;
    }
    rowOffsets[row + 1] = k;
  }
  return { rowCount, columnCount, rowOffsets, columns, values };
}
