// Fault: the variance is E[x^2] - E[x]^2 in f32, which cancels when the mean dwarfs the spread.
const f = Math.fround,
  WARP = 32;
export default ({ values, weights, biases, rows, columns, epsilon }) => {
  const result = new Float32Array(rows * columns);
  const first = new Float32Array(WARP),
    second = new Float32Array(WARP);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    first.fill(0);
    second.fill(0);
    for (let c = 0; c < columns; c++) {
      first[c % WARP] += values[base + c];
      second[c % WARP] += f(values[base + c] * values[base + c]);
    }
    for (let s = WARP / 2; s; s >>= 1) {
      for (let l = 0; l < s; l++) {
        first[l] += first[l + s];
        second[l] += second[l + s];
      }
    }
    const mean = f(first[0] / columns),
      variance = Math.max(0, f(f(second[0] / columns) - f(mean * mean)));
    const scale = f(1 / Math.sqrt(f(variance + epsilon)));
    for (let c = 0; c < columns; c++) {
      result[base + c] = f(f(values[base + c] - mean) * scale) * weights[c] + biases[c];
    }
  }
  return { result };
};
