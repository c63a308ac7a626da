// The low lanes add a value shuffled up from below lane zero.
// {"kind":"subgroup","groups":[2,1,1],"subgroupSize":16,"bindings":[{"u32":128},{"u32":128,"fill":"zero"}]}
enable subgroups;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> prefix: array<u32>;
var<workgroup> totals: array<u32, 16>;

fn scan_lanes(value: u32, lane: u32, lanes: u32) -> u32 {
  var sum = value;
  for (var gap = 1u; gap < lanes; gap *= 2u) {
    let below = subgroupShuffleUp(sum, gap);
    sum += select(0u, below, lane > 0u); // faulty
    sum += select(0u, below, lane >= gap); // clean
  }
  return sum;
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_index) t: u32,
        @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) lanes: u32) {
  var sum = scan_lanes(input[g.x], lane, lanes);
  if (lane == lanes - 1u) { totals[t / lanes] = sum; }
  workgroupBarrier();
  for (var s = 0u; s < t / lanes; s++) { sum += totals[s]; }
  prefix[g.x] = sum;
}
