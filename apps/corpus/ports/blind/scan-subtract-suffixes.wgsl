// Scans from the right, subtracting each value from its chunk's inclusive total with wrapping arithmetic.
// trefoil: scratch(totals, max(1, ceil(count / 500)))
// trefoil: dispatch(reduce, max(1, min(ceil(count / 24000), 1024)))
// trefoil: dispatch(spine, 1)
// trefoil: dispatch(unwind, max(1, min(ceil(count / 24000), 1024)))
struct Params { count: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<u32>;
@group(0) @binding(3) var<storage, read_write> totals: array<u32>;
const CHUNK = 500u;
@compute @workgroup_size(48)
fn reduce(@builtin(global_invocation_id) g: vec3u, @builtin(num_workgroups) grid: vec3u) {
  for (var t = g.x; t * CHUNK < params.count; t += grid.x * 48u) {
    var total = 0u;
    for (var i = t * CHUNK; i < min(params.count, (t + 1u) * CHUNK); i++) { total += values[i]; }
    totals[t] = total;
  }
}
@compute @workgroup_size(1)
fn spine() {
  for (var t = 1u; t * CHUNK < params.count; t++) { totals[t] += totals[t - 1u]; }
}
@compute @workgroup_size(48)
fn unwind(@builtin(global_invocation_id) g: vec3u, @builtin(num_workgroups) grid: vec3u) {
  for (var t = g.x; t * CHUNK < params.count; t += grid.x * 48u) {
    var running = totals[t];
    for (var i = min(params.count, (t + 1u) * CHUNK); i > t * CHUNK; i--) {
      running -= values[i - 1u];
      sums[i - 1u] = running;
    }
  }
}
