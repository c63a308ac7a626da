// Fault: the sum of squares is not reset when a workgroup moves on to its next row, past 65,535 rows.
// trefoil: dispatch(main, min(rows, 65535))
struct Params { rows: u32, columns: u32, epsilon: f32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read> weights: array<f32>;
@group(0) @binding(3) var<storage, read_write> result: array<f32>;
var<workgroup> tree: array<f32, 32>;
@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) l: u32,
        @builtin(num_workgroups) grid: vec3u) {
  var squares = 0.0;
  for (var r = w.x; r < params.rows; r += grid.x) {
    let base = r * params.columns;
    for (var c = l; c < params.columns; c += 32u) { squares += values[base + c] * values[base + c]; }
    tree[l] = squares;
    workgroupBarrier();
    for (var s = 16u; s > 0u; s /= 2u) {
      if (l < s) { tree[l] += tree[l + s]; }
      workgroupBarrier();
    }
    let scale = inverseSqrt(tree[0] / f32(params.columns) + params.epsilon);
    for (var c = l; c < params.columns; c += 32u) {
      result[base + c] = values[base + c] * scale * weights[c];
    }
    workgroupBarrier();
  }
}
