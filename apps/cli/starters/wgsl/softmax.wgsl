// The softmax of each row of `logits`. An invocation takes a row.
// Check it with: trefoil check softmax --wgsl softmax.wgsl

// trefoil: dispatch(main, min(ceil(rows / 64), 1024))

struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> logits: array<f32>;
@group(0) @binding(2) var<storage, read_write> probabilities: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var row = id.x; row < params.rows; row += 64 * groups.x) {
    let start = row * params.columns;
    let end = start + params.columns;
    var most = logits[start];
    for (var i = start; i < end; i++) { most = max(most, logits[i]); }
    var total = 0.0;
    for (var i = start; i < end; i++) { total += exp(logits[i] - most); }
    for (var i = start; i < end; i++) { probabilities[i] = exp(logits[i] - most) / total; }
  }
}
