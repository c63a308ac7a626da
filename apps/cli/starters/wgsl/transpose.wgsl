// `values` with its rows as columns.
// Check it with: trefoil check transpose --wgsl transpose.wgsl

// trefoil: dispatch(main, min(ceil(rows * columns / 256), 1024))

struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.rows * params.columns; i += 256 * groups.x) {
    result[i] = values[i % params.rows * params.columns + i / params.rows];
  }
}
