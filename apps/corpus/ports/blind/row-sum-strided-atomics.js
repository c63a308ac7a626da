// Adds each element to its row's single f32 total in a scattered order, as contending atomics might.
const gcd = (x, y) => (y ? gcd(y, x % y) : x);
export default ({ values, rows, columns }) => {
  const sums = new Float32Array(rows);
  let step = Math.ceil(columns * 0.618);
  while (gcd(step, columns) !== 1) step++;
  for (let r = 0; r < rows; r++) {
    for (let i = 0, c = r % columns; i < columns; i++, c = (c + step) % columns) {
      sums[r] += values[r * columns + c];
    }
  }
  return { sums };
};
