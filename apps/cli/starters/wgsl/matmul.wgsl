// The product of `a`, which is m × k, and `b`, which is k × n. An invocation takes an element.
// Check it with: trefoil check matmul --wgsl matmul.wgsl

// trefoil: dispatch(main, min(ceil(m * n / 256), 1024))

struct Params { m: u32, n: u32, k: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.m * params.n; i += 256 * groups.x) {
    let row = i / params.n;
    let column = i % params.n;
    var total = 0.0;
    for (var inner = 0u; inner < params.k; inner++) { total += a[row * params.k + inner] * b[inner * params.n + column]; }
    c[i] = total;
  }
}
