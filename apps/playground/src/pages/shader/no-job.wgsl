// With no job, any compute shader runs on made-up buffers, and is checked for faults alone.
// This one multiplies square matrices by tiles.

const TILE = 8u;

@group(0) @binding(0) var<uniform> size: u32;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

var<workgroup> left: array<array<f32, TILE>, TILE>;
var<workgroup> right: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) own: vec3u) {
  var total = 0.0;
  for (var start = 0u; start < size; start += TILE) {
    left[own.y][own.x] = a[id.y * size + start + own.x];
    right[own.y][own.x] = b[(start + own.y) * size + id.x];
    workgroupBarrier();
    for (var k = 0u; k < TILE; k++) { total += left[own.y][k] * right[k][own.x]; }
    workgroupBarrier();
  }
  c[id.y * size + id.x] = total;
}
