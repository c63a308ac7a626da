// Where each row of `values` first has its largest.
// Check it with: trefoil check argmax --module argmax.ts

interface Input {
  values: Float32Array;
  rows: number;
  columns: number;
}

export default function argmax({ values, rows, columns }: Input): { indices: Uint32Array } {
  const indices = new Uint32Array(rows);
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    indices[row] = own.indexOf(own.reduce((most, value) => Math.max(most, value)));
  }
  return { indices };
}
