// The fused kernel's sums are shared by shuffles, with no workgroup memory to clear and no barrier. A workgroup is
// one subgroup, on a device whose subgroups have only one size.

var<private> lane: u32;

// Each lane makes the quad whose margin starts at its own.
fn share(row: u32, y: i32, quad: i32, sums: vec4f) {
  filterRow(y + i32(row), quad + i32(MARGIN_QUADS), sums);
}

alias Start = vec4f;

fn sharedSums(own: Start, distance: u32) -> vec4f {
  if (distance == 0u) {
    return own;
  }
  return subgroupShuffleDown(own, distance);
}

// The last lanes have no whole margin above them.
fn keep(y: i32, quad: i32, sums: vec4f) {
  if (lane < RESULT_QUADS) {
    writeResult(y, quad, sums);
  }
}

@compute @workgroup_size(TILE_QUADS)
fn main(
  @builtin(subgroup_invocation_id) ownLane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  lane = ownLane;
  let corner = tileCorner(group, groups);
  filterColumn(corner.y, corner.x + i32(lane), areInside(corner.x, i32(TILE_QUADS)));
}
