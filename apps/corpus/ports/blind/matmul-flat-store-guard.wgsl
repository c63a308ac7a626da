// Fault: the store checks only the flat index, so lanes past the last column write zeros into the next row.
// trefoil: dispatch(main, min(ceil(m / 8) * ceil(n / 8), 65535))
struct Params { m: u32, n: u32, k: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> a: array<f32>;
@group(0) @binding(2) var<storage, read> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;
var<workgroup> left: array<array<f32, 8>, 8>;
var<workgroup> right: array<array<f32, 8>, 8>;
@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_id) l: vec3u,
        @builtin(num_workgroups) grid: vec3u) {
  let across = (params.n + 7u) / 8u;
  for (var t = w.x; t < across * ((params.m + 7u) / 8u); t += grid.x) {
    let i = t / across * 8u + l.y;
    let j = t % across * 8u + l.x;
    var total = 0.0;
    for (var p = 0u; p < params.k; p += 8u) {
      left[l.y][l.x] = 0.0;
      right[l.y][l.x] = 0.0;
      if (i < params.m && p + l.x < params.k) { left[l.y][l.x] = a[i * params.k + p + l.x]; }
      if (j < params.n && p + l.y < params.k) { right[l.y][l.x] = b[(p + l.y) * params.n + j]; }
      workgroupBarrier();
      for (var q = 0u; q < 8u; q++) { total += left[l.y][q] * right[q][l.x]; }
      workgroupBarrier();
    }
    if (i * params.n + j < params.m * params.n) { c[i * params.n + j] = total; }
  }
}
