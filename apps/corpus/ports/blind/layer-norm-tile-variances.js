// Fault: merging the moments of 2,048-column tiles leaves out the term for the distance between their means.
const f = Math.fround,
  TILE = 2048;
export default ({ values, weights, biases, rows, columns, epsilon }) => {
  const result = new Float32Array(rows * columns);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    let mean = 0,
      m2 = 0;
    for (let start = 0; start < columns; start += TILE) {
      const end = Math.min(columns, start + TILE);
      let sum = 0,
        squares = 0;
      for (let c = start; c < end; c++) sum = f(sum + values[base + c]);
      const local = f(sum / (end - start));
      for (let c = start; c < end; c++) squares = f(squares + f(values[base + c] - local) ** 2);
      mean = f(mean + f(local - mean) * f((end - start) / end));
      m2 = f(m2 + squares);
    }
    const scale = f(1 / Math.sqrt(f(m2 / columns + epsilon)));
    for (let c = 0; c < columns; c++) {
      result[base + c] = f(f(values[base + c] - mean) * scale) * weights[c] + biases[c];
    }
  }
  return { result };
};
