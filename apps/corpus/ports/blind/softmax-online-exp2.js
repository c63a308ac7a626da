// An online softmax over tiles taken backwards, with exp2, a reciprocal and flushed subnormal results.
const f = Math.fround,
  LOG2E = f(Math.LOG2E),
  TILE = 128;
const flush = (x) => (x < 2 ** -126 ? 0 : x);
const exp = (x) => flush(f(2 ** f(f(x) * LOG2E)));
export default ({ logits, rows, columns }) => {
  const probabilities = new Float32Array(rows * columns);
  for (let r = 0; r < rows; r++) {
    const base = r * columns;
    let top = -Infinity,
      total = 0;
    for (let end = columns; end > 0; end -= TILE) {
      const start = Math.max(0, end - TILE);
      let next = top,
        part = 0;
      for (let c = start; c < end; c++) next = Math.max(next, logits[base + c]);
      for (let c = start; c < end; c++) part = f(part + exp(logits[base + c] - next));
      total = f(f(total * exp(top - next)) + part);
      top = next;
    }
    const inverse = f(1 / total);
    for (let c = 0; c < columns; c++) {
      probabilities[base + c] = flush(f(exp(logits[base + c] - top) * inverse));
    }
  }
  return { probabilities };
};
