// `values` with its rows as columns.
// Check it with: trefoil check transpose --module transpose.ts

interface Input {
  values: Float32Array;
  rows: number;
  columns: number;
}

export default function transpose({ values, rows, columns }: Input): { result: Float32Array } {
  const result = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    for (let i = 0; i < columns; i++) result[i * rows + row] = own[i];
  }
  return { result };
}
