// Each row of `values` over its root mean square, times `weights`.
// Check it with: trefoil check rms-norm --module rms-norm.ts

interface Input {
  values: Float32Array;
  weights: Float32Array;
  rows: number;
  columns: number;
  epsilon: number;
}

export default function rmsNorm({ values, weights, rows, columns, epsilon }: Input): {
  result: Float32Array;
} {
  const result = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    const root = Math.sqrt(own.reduce((sum, value) => sum + value * value, 0) / columns + epsilon);
    for (let i = 0; i < columns; i++) result[row * columns + i] = (own[i] / root) * weights[i];
  }
  return { result };
}
