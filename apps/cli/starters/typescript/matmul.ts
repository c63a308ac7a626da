// The product of `a`, which is m × k, and `b`, which is k × n.
// Check it with: trefoil check matmul --module matmul.ts

interface Input {
  a: Float32Array;
  b: Float32Array;
  m: number;
  n: number;
  k: number;
}

export default function matmul({ a, b, m, n, k }: Input): { c: Float32Array } {
  const c = new Float32Array(m * n);
  for (let row = 0; row < m; row++) {
    for (let inner = 0; inner < k; inner++)
      for (let column = 0; column < n; column++)
        c[row * n + column] += a[row * k + inner] * b[inner * n + column];
  }
  return { c };
}
