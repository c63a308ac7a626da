// One f32 accumulator runs backwards, subnormals are flushed, and rsqrt is a bit trick with Newton steps.
const f = (x) => (Math.abs(x) < 2 ** -126 ? 0 * x : Math.fround(x));
const cell = new Float32Array(1),
  word = new Uint32Array(cell.buffer);
const rsqrt = (x) => {
  cell[0] = x;
  word[0] = 0x5f3759df - (word[0] >>> 1);
  let y = cell[0];
  for (let step = 0; step < 4; step++) y = f(y + f(0.5 * y) * f(1 - f(x * y) * y));
  return y;
};
export default ({ values, weights, rows, columns, epsilon }) => {
  const result = new Float32Array(rows * columns),
    inverse = f(1 / columns);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    let squares = 0;
    for (let c = columns - 1; c >= 0; c--) squares = f(squares + f(values[base + c]) ** 2);
    const scale = rsqrt(f(squares * inverse + f(epsilon)));
    for (let c = 0; c < columns; c++) result[base + c] = f(f(f(values[base + c]) * scale) * f(weights[c]));
  }
  return { result };
};
