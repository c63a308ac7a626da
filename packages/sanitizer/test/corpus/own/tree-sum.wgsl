// A tree sum has no barrier between its steps.
// {"kind": "race", "groups": [3], "bindings": [{"f32": 192}, {"f32": 3}], "says": "no workgroupBarrier\\(\\) between the two on line 12"}
@group(0) @binding(0) var<storage> values: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;
var<workgroup> tile: array<f32, 64>;

@compute @workgroup_size(64)
fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  tile[i] = values[64 * group.x + i];
  workgroupBarrier();
  for (var stride = 32u; stride > 0; stride /= 2) {
    if (i < stride) { tile[i] += tile[i + stride]; }
    workgroupBarrier(); // clean
  }
  if (i == 0) { sums[group.x] = tile[0]; }
}
