// Seven interleaved slices of k run backwards with fused multiply-add, and land in a shuffled order.
const ORDER = [4, 1, 6, 3, 0, 5, 2];
export default ({ a, b, m, n, k }) => {
  const c = new Float32Array(m * n),
    partial = new Float32Array(n);
  for (const slice of ORDER) {
    if (slice >= k) continue;
    for (let i = 0; i < m; i++) {
      partial.fill(0);
      for (let p = k - 1 - slice; p >= 0; p -= ORDER.length) {
        const left = a[i * k + p];
        for (let j = 0; j < n; j++) partial[j] += left * b[p * n + j];
      }
      for (let j = 0; j < n; j++) c[i * n + j] += partial[j];
    }
  }
  return { c };
};
