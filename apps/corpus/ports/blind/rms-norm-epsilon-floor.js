// Fault: epsilon is a floor under the mean square instead of being added to it.
const f = Math.fround,
  WARP = 32;
export default ({ values, weights, rows, columns, epsilon }) => {
  const result = new Float32Array(rows * columns),
    lanes = new Float32Array(WARP);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    lanes.fill(0);
    for (let c = 0; c < columns; c++) lanes[c % WARP] += f(values[base + c] * values[base + c]);
    for (let s = WARP / 2; s; s >>= 1) for (let l = 0; l < s; l++) lanes[l] += lanes[l + s];
    const scale = f(1 / Math.sqrt(Math.max(f(lanes[0] / columns), f(epsilon))));
    for (let c = 0; c < columns; c++) result[base + c] = f(values[base + c] * scale) * weights[c];
  }
  return { result };
};
