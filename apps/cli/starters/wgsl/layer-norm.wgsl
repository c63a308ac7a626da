// Each row of `values` with mean 0 and variance 1, times `weights`, plus `biases`. An invocation takes a row.
// Check it with: trefoil check layer-norm --wgsl layer-norm.wgsl

// trefoil: dispatch(main, min(ceil(rows / 64), 1024))

struct Params { rows: u32, columns: u32, epsilon: f32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage> weights: array<f32>;
@group(0) @binding(3) var<storage> biases: array<f32>;
@group(0) @binding(4) var<storage, read_write> result: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var row = id.x; row < params.rows; row += 64 * groups.x) {
    let start = row * params.columns;
    let end = start + params.columns;
    var total = 0.0;
    for (var i = start; i < end; i++) { total += values[i]; }
    let mean = total / f32(params.columns);
    var squares = 0.0;
    for (var i = start; i < end; i++) { squares += (values[i] - mean) * (values[i] - mean); }
    let factor = inverseSqrt(squares / f32(params.columns) + params.epsilon);
    for (var i = start; i < end; i++) { result[i] = (values[i] - mean) * factor * weights[i - start] + biases[i - start]; }
  }
}
