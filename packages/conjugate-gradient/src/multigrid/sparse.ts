// Sparse algebra for the set-up. Its matrices hold no column twice in a row, but in any order.
import type { SortedCsrMatrix } from '@trefoil/core';

export type Sparse = SortedCsrMatrix;

/** S A S with S = `unit × scales`, into `values`, which may be the matrix's own. */
export function scaled(matrix: Sparse, scales: Float64Array, unit: number, values: Float64Array): Sparse {
  const { rowCount, rowOffsets, columns, values: source } = matrix;
  for (let row = 0; row < rowCount; row++) {
    const scale = scales[row] * unit;
    for (let k = rowOffsets[row], end = rowOffsets[row + 1]; k < end; k++) {
      values[k] = source[k] * scale * (scales[columns[k]] * unit);
    }
  }
  return { ...matrix, values };
}

export function transposed(matrix: Sparse): Sparse {
  const {
    rowCount,
    columnCount,
    rowOffsets: sourceOffsets,
    columns: sourceColumns,
    values: sourceValues,
  } = matrix;
  // Counted two places up, so that filling a row leaves its end, and so the next one's start, one place up.
  const offsets = new Uint32Array(columnCount + 2);
  for (let k = 0; k < sourceColumns.length; k++) offsets[sourceColumns[k] + 2]++;
  for (let i = 2; i < offsets.length; i++) offsets[i] += offsets[i - 1];
  const columns = new Uint32Array(sourceColumns.length);
  const values = new Float64Array(columns.length);
  for (let row = 0; row < rowCount; row++) {
    for (let k = sourceOffsets[row], end = sourceOffsets[row + 1]; k < end; k++) {
      const at = offsets[sourceColumns[k] + 1]++;
      columns[at] = row;
      values[at] = sourceValues[k];
    }
  }
  return {
    rowCount: columnCount,
    columnCount: rowCount,
    rowOffsets: offsets.subarray(0, -1),
    columns,
    values,
  };
}

/**
 * R A P, a row at a time, so that R A is never stored whole. Gives undefined once the result has more entries than A,
 * or has taken more than `maxProducts`.
 */
export function tripleProduct(r: Sparse, a: Sparse, p: Sparse, maxProducts: number): Sparse | undefined {
  const size = r.rowCount;
  const rowOffsets = new Uint32Array(size + 1);
  // Memory that is never touched costs nothing.
  const columns = new Uint32Array(a.columns.length + size);
  const values = new Float64Array(columns.length);
  // A column's place in a list is valid only if the list holds that column there, so nothing is ever cleared.
  const [finePlaces, coarsePlaces] = [new Uint32Array(a.columnCount), new Uint32Array(size)];
  const [fineColumns, fineValues] = [new Uint32Array(a.columnCount), new Float64Array(a.columnCount)];
  const { rowOffsets: rOffsets, columns: rColumns, values: rValues } = r;
  const { rowOffsets: aOffsets, columns: aColumns, values: aValues } = a;
  const { rowOffsets: pOffsets, columns: pColumns, values: pValues } = p;

  let [count, products] = [0, 0];
  for (let row = 0; row < size; row++) {
    let fineCount = 0;
    for (let i = rOffsets[row], rEnd = rOffsets[row + 1]; i < rEnd; i++) {
      const factor = rValues[i];
      const end = aOffsets[rColumns[i] + 1];
      let k = aOffsets[rColumns[i]];
      for (products += end - k; k < end; k++) {
        const column = aColumns[k];
        const place = finePlaces[column];
        if (place < fineCount && fineColumns[place] === column) {
          fineValues[place] += factor * aValues[k];
        } else {
          finePlaces[column] = fineCount;
          fineColumns[fineCount] = column;
          fineValues[fineCount++] = factor * aValues[k];
        }
      }
    }

    const start = count;
    for (let i = 0; i < fineCount; i++) {
      const factor = fineValues[i];
      const end = pOffsets[fineColumns[i] + 1];
      let k = pOffsets[fineColumns[i]];
      for (products += end - k; k < end; k++) {
        const column = pColumns[k];
        const place = coarsePlaces[column];
        if (place >= start && place < count && columns[place] === column) {
          values[place] += factor * pValues[k];
        } else {
          coarsePlaces[column] = count;
          columns[count] = column;
          values[count++] = factor * pValues[k];
        }
      }
    }
    rowOffsets[row + 1] = count;
    if (count > aColumns.length || products > maxProducts) return undefined;
  }
  return {
    rowCount: size,
    columnCount: size,
    rowOffsets,
    columns: columns.subarray(0, count),
    values: values.subarray(0, count),
  };
}
