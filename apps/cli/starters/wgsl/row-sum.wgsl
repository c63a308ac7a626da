// The sum of each row of `values`. An invocation takes a row.
// Check it with: trefoil check row-sum --wgsl row-sum.wgsl

// trefoil: dispatch(main, min(ceil(rows / 64), 1024))

struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var row = id.x; row < params.rows; row += 64 * groups.x) {
    let start = row * params.columns;
    let end = start + params.columns;
    var total = 0.0;
    for (var i = start; i < end; i++) { total += values[i]; }
    sums[row] = total;
  }
}
