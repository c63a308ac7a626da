// The tile is in workgroup memory, but only a storageBarrier separates its writes from its reads.
// {"kind":"race","groups":[2,3,1],"bindings":[{"f32":1536},{"f32":1536,"fill":"zero"}]}
override width = 32u;
override height = 48u;
@group(0) @binding(0) var<storage> src: array<f32>;
@group(0) @binding(1) var<storage, read_write> dst: array<f32>;
var<workgroup> tile: array<array<f32, 17>, 16>;

@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_id) l: vec3u) {
  let origin = w.xy * 16u;
  for (var row = l.y; row < 16u; row += 4u) {
    tile[row][l.x] = src[(origin.y + row) * width + origin.x + l.x];
  }
  storageBarrier(); // faulty
  workgroupBarrier(); // clean
  for (var row = l.y; row < 16u; row += 4u) {
    dst[(origin.x + row) * height + origin.y + l.x] = tile[l.x][row];
  }
}
