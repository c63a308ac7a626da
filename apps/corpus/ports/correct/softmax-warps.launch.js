export default ({ rows, columns }, { logits, probabilities }) => ({
  kernel: 'softmax',
  grid: rows,
  block: 128,
  args: [logits, probabilities, columns, logits.stride, probabilities.stride],
});
