// Fault: the scan of tile totals replaces its carry with each chunk's total, which shows from chunk three.
// trefoil: scratch(totals, max(1, ceil(count / 256)))
// trefoil: dispatch(tiles, max(1, min(ceil(count / 256), 4096)))
// trefoil: dispatch(spine, 1)
// trefoil: dispatch(add, max(1, min(ceil(count / 256), 4096)))
struct Params { count: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<u32>;
@group(0) @binding(3) var<storage, read_write> totals: array<u32>;
@compute @workgroup_size(1)
fn tiles(@builtin(workgroup_id) w: vec3u, @builtin(num_workgroups) grid: vec3u) {
  for (var t = w.x; t * 256u < params.count; t += grid.x) {
    var running = 0u;
    for (var i = t * 256u; i < min(params.count, t * 256u + 256u); i++) {
      sums[i] = running;
      running += values[i];
    }
    totals[t] = running;
  }
}
@compute @workgroup_size(1)
fn spine() {
  let n = (params.count + 255u) / 256u;
  var carry = 0u;
  for (var start = 0u; start < n; start += 256u) {
    var running = 0u;
    for (var t = start; t < min(n, start + 256u); t++) {
      let total = totals[t];
      totals[t] = carry + running;
      running += total;
    }
    carry = running;
  }
}
@compute @workgroup_size(256)
fn add(@builtin(global_invocation_id) g: vec3u, @builtin(num_workgroups) grid: vec3u) {
  for (var i = g.x; i < params.count; i += grid.x * 256u) { sums[i] += totals[i / 256u]; }
}
