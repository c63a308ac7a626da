// Fault: ties between lanes go to the lower lane, which need not hold the lower column.
// trefoil: dispatch(main, min(rows, 65535))
struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> indices: array<u32>;
var<workgroup> winners: array<u32, 64>;
@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) l: u32,
        @builtin(num_workgroups) grid: vec3u) {
  for (var r = w.x; r < params.rows; r += grid.x) {
    let base = r * params.columns;
    var best = min(l, params.columns - 1u);
    for (var c = l; c < params.columns; c += 64u) {
      if (values[base + c] > values[base + best]) { best = c; }
    }
    winners[l] = best;
    for (var s = 1u; s < 64u; s *= 2u) {
      workgroupBarrier();
      if (l % (2u * s) == 0u && values[base + winners[l + s]] > values[base + winners[l]]) {
        winners[l] = winners[l + s];
      }
    }
    if (l == 0u) { indices[r] = winners[0]; }
    workgroupBarrier();
  }
}
