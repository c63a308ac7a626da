// The search sets low to mid, so it stops making progress when one candidate is left below the draw.
// {"kind":"deadlock","groups":[2,1,1],"bindings":[{"f32":8,"fill":[1,2,4,5,7,9,11,13]},{"f32":64},{"u32":64,"fill":"zero"}]}
@group(0) @binding(0) var<storage> cumulative: array<f32>;
@group(0) @binding(1) var<storage> draws: array<f32>;
@group(0) @binding(2) var<storage, read_write> picks: array<u32>;

fn first_above(draw: f32) -> u32 {
  var low = 0u;
  var high = arrayLength(&cumulative);
  while (low < high) {
    let mid = low + (high - low) / 2u;
    if (cumulative[mid] > draw) {
      high = mid;
    } else {
      low = mid; // faulty
      low = mid + 1u; // clean
    }
  }
  return low;
}

@compute @workgroup_size(32)
fn main(@builtin(global_invocation_id) g: vec3u) {
  if (g.x < arrayLength(&draws)) { picks[g.x] = first_above(draws[g.x]); }
}
