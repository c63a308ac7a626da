// Fault: the grouped tile order treats a short last group as 8 tile rows high, so some tiles are never moved.
const TILE = 32,
  GROUP = 8;
export default ({ values, rows, columns }) => {
  const result = new Float32Array(rows * columns);
  const down = Math.ceil(rows / TILE),
    across = Math.ceil(columns / TILE),
    height = Math.min(GROUP, down);
  for (let block = 0; block < down * across; block++) {
    const group = Math.floor(block / (height * across)),
      within = block % (height * across);
    const top = (group * height + (within % height)) * TILE,
      left = Math.floor(within / height) * TILE;
    for (let r = top; r < Math.min(rows, top + TILE); r++) {
      for (let c = left; c < Math.min(columns, left + TILE); c++) {
        result[c * rows + r] = values[r * columns + c];
      }
    }
  }
  return { result };
};
