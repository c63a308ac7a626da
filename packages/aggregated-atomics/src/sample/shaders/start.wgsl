// Gives each bucket's cell its first value.
// Needs BUCKETS.

struct Parameters {
  first: i32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> cells: array<i32>;

@compute @workgroup_size(BUCKETS)
fn main(@builtin(local_invocation_index) bucket: u32) {
  cells[bucket] = parameters.first;
}
