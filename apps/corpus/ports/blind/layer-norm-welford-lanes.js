// Each of 64 lanes runs Welford's update in f32, and a tree merges them with Chan's formula.
const f = Math.fround,
  LANES = 64;
export default ({ values, weights, biases, rows, columns, epsilon }) => {
  const result = new Float32Array(rows * columns);
  const seen = new Uint32Array(LANES),
    mean = new Float32Array(LANES),
    m2 = new Float32Array(LANES);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    seen.fill(0);
    mean.fill(0);
    m2.fill(0);
    for (let c = 0; c < columns; c++) {
      const l = c % LANES,
        x = values[base + c],
        delta = f(x - mean[l]);
      mean[l] += f(delta / ++seen[l]);
      m2[l] += f(delta * f(x - mean[l]));
    }
    for (let s = LANES / 2; s; s >>= 1) {
      for (let l = 0; l < s; l++) {
        if (!seen[l + s]) continue;
        const share = f(seen[l + s] / (seen[l] + seen[l + s])),
          delta = f(mean[l + s] - mean[l]);
        mean[l] += f(delta * share);
        m2[l] += f(m2[l + s] + f(f(delta * share) * f(delta * seen[l])));
        seen[l] += seen[l + s];
      }
    }
    const scale = f(1 / f(Math.sqrt(f(f(m2[0] / columns) + f(epsilon)))));
    for (let c = 0; c < columns; c++) {
      result[base + c] = f(f(values[base + c] - mean[0]) * scale) * weights[c] + biases[c];
    }
  }
  return { result };
};
