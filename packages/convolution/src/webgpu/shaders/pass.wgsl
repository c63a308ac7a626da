// The two passes as separate dispatches, for kernels of any length. An invocation makes one quad of the band.
// Imports common.
// Needs CHANNELS, filterQuad, Number, Sum, WORKGROUP_SIZE.

// The taps along x, then those along y.
@group(0) @binding(1) var<storage> taps: array<Number>;

fn tapCount(axis: Axis) -> i32 {
  return axis.before + 1 + axis.after;
}

fn withAlphas(colours: Sum, alphas: Sum) -> Sum {
  return Sum(colours[0], select(colours[1], alphas[1], CHANNELS == 2u), colours[2], alphas[3]);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) rank: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let item = workgroupNumber(group, groups) * i32(WORKGROUP_SIZE) + i32(rank);
  let y = parameters.bandStart + item / quadsPerRow();
  if (y < parameters.bandEnd) {
    filterQuad(y, item % quadsPerRow(), item);
  }
}
