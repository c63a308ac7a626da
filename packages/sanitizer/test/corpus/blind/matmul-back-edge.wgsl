// The next pass of the K loop overwrites the tiles while other invocations still multiply from them.
// {"kind":"race","groups":[2,2,1],"bindings":[{"u32":4,"fill":[14,12,20,0]},{"f32":280},{"f32":240},{"f32":168,"fill":"zero"}]}
struct Shape { m: u32, n: u32, k: u32, pad: u32 }
@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;
const T = 8u;
var<workgroup> tileA: array<array<f32, T>, T>;
var<workgroup> tileB: array<array<f32, T>, T>;

@compute @workgroup_size(T, T)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_id) l: vec3u) {
  var acc = 0.0;
  var k0 = 0u;
  loop {
    var av = 0.0;
    var bv = 0.0;
    if (g.y < shape.m && k0 + l.x < shape.k) { av = a[g.y * shape.k + k0 + l.x]; }
    if (g.x < shape.n && k0 + l.y < shape.k) { bv = b[(k0 + l.y) * shape.n + g.x]; }
    tileA[l.y][l.x] = av;
    tileB[l.y][l.x] = bv;
    workgroupBarrier();
    for (var k = 0u; k < T; k++) { acc = fma(tileA[l.y][k], tileB[k][l.x], acc); }
    continuing {
      workgroupBarrier(); // clean
      k0 += T;
      break if k0 >= shape.k;
    }
  }
  if (all(g.xy < vec2(shape.n, shape.m))) { c[g.y * shape.n + g.x] = acc; }
}
