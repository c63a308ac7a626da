// The softmax of each row of `logits`.
// Check it with: trefoil check softmax --module softmax.ts

interface Input {
  logits: Float32Array;
  rows: number;
  columns: number;
}

export default function softmax({ logits, rows, columns }: Input): { probabilities: Float32Array } {
  const probabilities = new Float32Array(logits.length);
  for (let row = 0; row < rows; row++) {
    const own = logits.subarray(row * columns, (row + 1) * columns);
    const most = own.reduce((a, b) => Math.max(a, b));
    const total = own.reduce((sum, logit) => sum + Math.exp(logit - most), 0);
    for (let i = 0; i < columns; i++) probabilities[row * columns + i] = Math.exp(own[i] - most) / total;
  }
  return { probabilities };
}
