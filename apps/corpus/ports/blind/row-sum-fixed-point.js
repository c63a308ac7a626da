// Fault: tile sums go through a fixed-point atomic with 32 fraction bits, which loses rows of tiny values.
const f = Math.fround,
  TILE = 256,
  SCALE = 2 ** 32;
export default ({ values, rows, columns }) => {
  const sums = new Float32Array(rows);
  for (let r = 0; r < rows; r++) {
    let fixed = 0;
    for (let start = 0; start < columns; start += TILE) {
      let part = 0;
      for (let c = start; c < Math.min(columns, start + TILE); c++) part = f(part + values[r * columns + c]);
      fixed += Math.round(part * SCALE);
    }
    sums[r] = fixed / SCALE;
  }
  return { sums };
};
