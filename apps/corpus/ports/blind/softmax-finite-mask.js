// Fault: lanes past the row's end hold -50000 instead of -Infinity, and take the mass of a row below that.
const f = Math.fround,
  WARP = 32,
  MASKED = -50000;
export default ({ logits, rows, columns }) => {
  const probabilities = new Float32Array(rows * columns);
  const padded = new Float32Array(Math.ceil(columns / WARP) * WARP),
    lanes = new Float32Array(WARP);
  for (let r = 0; r < rows; r++) {
    let top = -Infinity;
    for (let c = 0; c < padded.length; c++) {
      padded[c] = c < columns ? logits[r * columns + c] : MASKED;
      top = Math.max(top, padded[c]);
    }
    lanes.fill(0);
    for (let c = 0; c < padded.length; c++) {
      padded[c] = Math.exp(f(padded[c] - top));
      lanes[c % WARP] += padded[c];
    }
    for (let s = WARP / 2; s; s >>= 1) for (let l = 0; l < s; l++) lanes[l] += lanes[l + s];
    for (let c = 0; c < columns; c++) probabilities[r * columns + c] = padded[c] / lanes[0];
  }
  return { probabilities };
};
