// The fused kernel's sums are shared by shuffles, with no tile to clear and no barrier. A subgroup is as wide as the
// tile. They lie one below the other, so the rows that they have in common stay in cache.
// Imports common, fused.
// Needs CHANNELS, filterColumn, filterRow, MARGIN_QUADS, RESULT_QUADS, ROWS_PER_INVOCATION, TAPS_X, TAPS_Y.
// Needs TILE_QUADS, TILE_ROWS.

enable subgroups;

const SUBGROUPS = TILE_ROWS / ROWS_PER_INVOCATION;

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

// One quad of the result with no help from other lanes, which takes many times the loads.
fn filterAlone(y: i32, quad: i32) {
  var columns: array<vec4f, TILE_QUADS - RESULT_QUADS + 1u>;
  for (var column = 0u; column <= TILE_QUADS - RESULT_QUADS; column++) {
    let sources = sourceSamples(4 * (quad + i32(column) - i32(MARGIN_QUADS)));
    var sums = vec4f();
    for (var j = 0u; j < TAPS_Y; j++) {
      sums += tapY(j) * loadAnywhere(sourceRow(y, i32(j)), sources);
    }
    columns[column] = sums;
  }
  var sums = vec4f();
  for (var j = 0u; j < TAPS_X; j++) {
    for (var i = 0u; i < 4u; i++) {
      let sample = 4u * MARGIN_QUADS + i + (j - u32(parameters.x.before)) * CHANNELS;
      sums[i] += tapX(j) * columns[sample / 4u][sample % 4u];
    }
  }
  writeResult(y, quad, sums);
}

@compute @workgroup_size(TILE_QUADS * SUBGROUPS)
fn main(
  @builtin(local_invocation_index) rank: u32,
  @builtin(subgroup_invocation_id) ownLane: u32,
  @builtin(subgroup_id) slot: u32,
  @builtin(subgroup_size) lanes: u32,
  @builtin(num_subgroups) subgroups: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  let corner = tileCorner(group, groups);
  // A pipeline need not run with the size that its adapter reports.
  if (lanes != TILE_QUADS || subgroups != SUBGROUPS) {
    for (var place = rank; place < TILE_ROWS * RESULT_QUADS; place += TILE_QUADS * SUBGROUPS) {
      filterAlone(corner.y + i32(place / RESULT_QUADS), corner.x + i32(MARGIN_QUADS + place % RESULT_QUADS));
    }
    return;
  }
  lane = ownLane;
  let top = corner.y + i32(slot * ROWS_PER_INVOCATION);
  // Leaving out each row's border gains 4%.
  let areRowsInside = corner.y >= parameters.y.before && corner.y + i32(TILE_ROWS) <= min(parameters.bandEnd, parameters.y.length - parameters.y.after);
  filterColumn(top, corner.x + i32(lane), areInside(corner.x, i32(TILE_QUADS)) && areRowsInside);
}
