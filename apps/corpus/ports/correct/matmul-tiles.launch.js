export default ({ m, n, k }, { a, b, c }) => ({
  kernel: 'matmul<16>',
  grid: Math.ceil(m / 16) * Math.ceil(n / 16),
  block: [16, 16],
  args: [a, b, c, m, n, k],
});
