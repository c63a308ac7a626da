// An engine's kernel: its own names, a workgroup for each row, and views into larger buffers.
struct View { in_offset: u32, out_offset: u32, in_stride: u32, out_stride: u32, width: u32, eps: f32 }
@group(0) @binding(0) var<storage> src: array<f32>;
@group(0) @binding(1) var<storage> gain: array<f32>;
@group(0) @binding(2) var<storage, read_write> dst: array<f32>;
@group(1) @binding(0) var<uniform> view: View;
override LANES: u32;
var<workgroup> parts: array<f32, LANES>;

@compute @workgroup_size(LANES)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
  let input = view.in_offset + group.x * view.in_stride;
  let output = view.out_offset + group.x * view.out_stride;
  var squares = 0.0;
  for (var i = lane; i < view.width; i += LANES) { squares += src[input + i] * src[input + i]; }
  parts[lane] = squares;
  for (var reach = LANES / 2; reach > 0; reach /= 2) {
    workgroupBarrier();
    if (lane < reach) { parts[lane] += parts[lane + reach]; }
  }
  let factor = inverseSqrt(workgroupUniformLoad(&parts[0]) / f32(view.width) + view.eps);
  for (var i = lane; i < view.width; i += LANES) { dst[output + i] = src[input + i] * factor * gain[i]; }
}
