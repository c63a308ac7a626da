// Fault: floats are compared as order-preserving integers, so +0 beats an earlier -0 that it ties with.
export default ({ values, rows, columns }) => {
  const bits = new Int32Array(values.buffer, values.byteOffset, values.length);
  const indices = new Uint32Array(rows);
  for (let r = 0; r < rows; r++) {
    let best = -1;
    for (let c = 0; c < columns; c++) {
      const word = bits[r * columns + c],
        key = (word ^ ((word >> 31) | 0x80000000)) >>> 0;
      if (key > best) {
        best = key;
        indices[r] = c;
      }
    }
  }
  return { indices };
};
