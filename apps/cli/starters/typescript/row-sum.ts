// The sum of each row of `values`.
// Check it with: trefoil check row-sum --module row-sum.ts

interface Input {
  values: Float32Array;
  rows: number;
  columns: number;
}

export default function rowSum({ values, rows, columns }: Input): { sums: Float32Array } {
  const sums = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    sums[row] = own.reduce((total, value) => total + value);
  }
  return { sums };
}
