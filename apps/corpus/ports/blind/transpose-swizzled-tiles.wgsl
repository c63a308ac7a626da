// Persistent workgroups take tiles last to first through an XOR-swizzled tile that is only partly refilled.
// trefoil: dispatch(main, min(ceil(rows / 16) * ceil(columns / 16), 509))
struct Params { rows: u32, columns: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> result: array<f32>;
var<workgroup> tile: array<f32, 256>;
@compute @workgroup_size(16, 4)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_id) l: vec3u,
        @builtin(num_workgroups) grid: vec3u) {
  let across = (params.columns + 15u) / 16u;
  let tiles = across * ((params.rows + 15u) / 16u);
  for (var turn = w.x; turn < tiles; turn += grid.x) {
    let t = tiles - 1u - turn;
    let top = t / across * 16u;
    let left = t % across * 16u;
    for (var y = l.y; y < 16u; y += 4u) {
      if (top + y < params.rows && left + l.x < params.columns) {
        tile[y * 16u + (l.x ^ y)] = values[(top + y) * params.columns + left + l.x];
      }
    }
    workgroupBarrier();
    for (var y = l.y; y < 16u; y += 4u) {
      let moved = tile[l.x * 16u + (y ^ l.x)];
      if (left + y < params.columns && top + l.x < params.rows) {
        result[(left + y) * params.rows + top + l.x] = moved;
      }
    }
    workgroupBarrier();
  }
}
