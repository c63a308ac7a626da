// Each row of `values` with mean 0 and variance 1, times `weights`, plus `biases`.
// Check it with: trefoil check layer-norm --module layer-norm.ts

interface Input {
  values: Float32Array;
  weights: Float32Array;
  biases: Float32Array;
  rows: number;
  columns: number;
  epsilon: number;
}

export default function layerNorm({ values, weights, biases, rows, columns, epsilon }: Input): {
  result: Float32Array;
} {
  const result = new Float32Array(values.length);
  for (let row = 0; row < rows; row++) {
    const own = values.subarray(row * columns, (row + 1) * columns);
    const mean = own.reduce((sum, value) => sum + value) / columns;
    const root = Math.sqrt(own.reduce((sum, value) => sum + (value - mean) ** 2, 0) / columns + epsilon);
    for (let i = 0; i < columns; i++)
      result[row * columns + i] = ((own[i] - mean) / root) * weights[i] + biases[i];
  }
  return { result };
}
