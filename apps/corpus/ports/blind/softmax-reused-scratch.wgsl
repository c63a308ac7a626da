// Fault: no barrier separates reading the row's maximum from reusing its shared slot for the sum.
// trefoil: dispatch(main, min(rows, 65535))
struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> logits: array<f32>;
@group(0) @binding(2) var<storage, read_write> probabilities: array<f32>;
var<workgroup> tree: array<f32, 128>;
@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) l: u32,
        @builtin(num_workgroups) grid: vec3u) {
  for (var r = w.x; r < params.rows; r += grid.x) {
    let base = r * params.columns;
    var top = logits[base];
    for (var c = l; c < params.columns; c += 128u) { top = max(top, logits[base + c]); }
    tree[l] = top;
    workgroupBarrier();
    for (var s = 64u; s > 0u; s /= 2u) {
      if (l < s) { tree[l] = max(tree[l], tree[l + s]); }
      workgroupBarrier();
    }
    top = tree[0];
    var own = 0.0;
    for (var c = l; c < params.columns; c += 128u) { own += exp(logits[base + c] - top); }
    tree[l] = own;
    workgroupBarrier();
    for (var s = 64u; s > 0u; s /= 2u) {
      if (l < s) { tree[l] += tree[l + s]; }
      workgroupBarrier();
    }
    for (var c = l; c < params.columns; c += 128u) {
      probabilities[base + c] = exp(logits[base + c] - top) / tree[0];
    }
    workgroupBarrier();
  }
}
