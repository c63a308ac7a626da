export const supports = 'rows <= 65535';

export default ({ rows, columns, epsilon }, { values, weights, result }) => ({
  overrides: { LANES: 32 },
  bindings: {
    src: values,
    gain: weights,
    dst: result,
    view: {
      in_offset: values.offset,
      out_offset: result.offset,
      in_stride: values.stride,
      out_stride: result.stride,
      width: columns,
      eps: epsilon,
    },
  },
  workgroups: rows,
});
