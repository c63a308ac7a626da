// The fused kernel's sums are shared through workgroup memory.
// Imports fused.
// Needs filterColumn, filterRow, MARGIN_QUADS, QUADS_PER_RUN, RESULT_QUADS, ROWS_PER_INVOCATION, TILE_QUADS.
// Needs TILE_ROWS.

const WORKGROUP_SIZE = TILE_QUADS * TILE_ROWS / ROWS_PER_INVOCATION;
const RUNS_PER_ROW = RESULT_QUADS / QUADS_PER_RUN;
// Invocations that are likely to run in step take the same branch.
const TEAM = min(TILE_QUADS, 32u);

var<workgroup> tile: array<vec4f, TILE_ROWS * TILE_QUADS>;
var<private> firstSlot: u32;

fn share(row: u32, y: i32, quad: i32, sums: vec4f) {
  tile[firstSlot + row * TILE_QUADS] = sums;
}

alias Start = u32;

fn sharedSums(slot: Start, distance: u32) -> vec4f {
  return tile[slot + distance];
}

fn keep(y: i32, quad: i32, sums: vec4f) {
  writeResult(y, quad, sums);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(
  @builtin(local_invocation_index) rank: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let corner = tileCorner(group, groups);
  let column = rank % TILE_QUADS;
  let firstRow = rank / TILE_QUADS * ROWS_PER_INVOCATION;
  firstSlot = firstRow * TILE_QUADS + column;
  filterColumn(corner.y + i32(firstRow), corner.x + i32(column), areInside(corner.x + i32(column / TEAM * TEAM), i32(TEAM)));
  workgroupBarrier();

  // A run of neighbouring quads at a time, which have most of their loads in common.
  for (var first = 0u; first < TILE_ROWS * RUNS_PER_ROW; first += WORKGROUP_SIZE) {
    let row = (first + rank) / RUNS_PER_ROW;
    let start = (first + rank) % RUNS_PER_ROW * QUADS_PER_RUN;
    if (row < TILE_ROWS) {
      filterRow(corner.y + i32(row), corner.x + i32(start + MARGIN_QUADS), row * TILE_QUADS + start);
    }
  }
}
