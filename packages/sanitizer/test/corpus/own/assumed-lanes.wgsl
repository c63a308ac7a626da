// A butterfly takes it that a subgroup has 32 lanes.
// {"kind": "subgroup", "groups": [1], "subgroupSize": 8, "bindings": [{"f32": 32}], "says": "does not exist, with subgroups of 8"}
enable subgroups;
@group(0) @binding(0) var<storage, read_write> data: array<f32>;

@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) i: u32, @builtin(subgroup_size) lanes: u32) {
  var total = data[i];
  for (var mask = 16u; mask > 0; mask /= 2) { // faulty
  for (var mask = lanes / 2; mask > 0; mask /= 2) { // clean
    total += subgroupShuffleXor(total, mask);
  }
  data[i] = total;
}
