// Fault: the last step adds four subgroup totals, which covers the workgroup only at sizes of 32 or more.
// trefoil: dispatch(main, min(rows, 65535))
enable subgroups;
struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;
var<workgroup> parts: array<f32, 32>;
@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) l: u32,
        @builtin(num_workgroups) grid: vec3u, @builtin(subgroup_size) size: u32,
        @builtin(subgroup_invocation_id) lane: u32) {
  for (var r = w.x; r < params.rows; r += grid.x) {
    var own = 0.0;
    for (var c = l; c < params.columns; c += 128u) { own += values[r * params.columns + c]; }
    let total = subgroupAdd(own);
    if (lane == 0u) { parts[l / size] = total; }
    workgroupBarrier();
    if (l == 0u) { sums[r] = (parts[0] + parts[1]) + (parts[2] + parts[3]); }
    workgroupBarrier();
  }
}
