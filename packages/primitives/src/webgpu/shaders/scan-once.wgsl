// Scans words in one pass, a tile in each workgroup. A range is a whole chunk, and `totals` has what comes before each.
// Imports grid, look-back, ranges, scan-tile, workgroup-scan.
// Needs combine, finish, fromLastLane, Invocation, joinWorkgroup, lane, ROWS, RUN, subgroupSlot, subgroupWidth.
// Needs valueAt, WORKGROUP_SIZE.

const TILE = WORKGROUP_SIZE * ROWS * RUN;

var<private> ownTile: u32;
var<workgroup> tileStart: u32;

fn combineLanes(own: u32) -> u32 {
  return fromLastLane(subgroupInclusiveScan(own));
}

fn totalOfTile(tile: u32) -> u32 {
  var own = 0u;
  for (var index = tile * TILE + lane; index < (tile + 1u) * TILE; index += subgroupWidth) {
    own = combine(own, valueAt(index));
  }
  return own;
}

fn startOf(rank: u32, total: u32) -> u32 {
  if (subgroupSlot == 0u) {
    let start = combine(totals[parameters.firstRange], lookBack(ownTile, total));
    if (lane == 0u) {
      tileStart = start;
    }
  }
  workgroupBarrier();
  return tileStart;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let tile = groupNumber(grid);
  // An empty chunk has a tile too, which passes the total on.
  let lastTile = (max(parameters.count, 1u) - 1u) / TILE;
  if (tile > lastTile) {
    return;
  }
  ownTile = tile;
  let rank = joinWorkgroup(invocation);
  var total = 0u;
  if (parameters.count > 0u) {
    total = scanTile(rank, tile * TILE, parameters.count);
  } else {
    total = totals[parameters.firstRange];
  }
  if (rank == 0u && tile == lastTile) {
    totals[parameters.firstRange + 1u] = total;
    if (parameters.firstRange == parameters.rangeCount - 1u) {
      finish(total);
    }
  }
}
