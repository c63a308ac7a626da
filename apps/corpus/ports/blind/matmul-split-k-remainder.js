// Fault: the split-k path for small outputs and k of 1,024 or more drops the last k % 8 products.
const f = Math.fround;
export default ({ a, b, m, n, k }) => {
  const c = new Float32Array(m * n),
    partial = new Float32Array(n);
  const splits = k >= 1024 && m * n <= 4096 ? 8 : 1,
    slice = Math.floor(k / splits);
  for (let s = 0; s < splits; s++) {
    for (let i = 0; i < m; i++) {
      partial.fill(0);
      for (let p = s * slice; p < (s + 1) * slice; p++) {
        const left = a[i * k + p];
        for (let j = 0; j < n; j++) partial[j] += f(left * b[p * n + j]);
      }
      for (let j = 0; j < n; j++) c[i * n + j] += partial[j];
    }
  }
  return { c };
};
