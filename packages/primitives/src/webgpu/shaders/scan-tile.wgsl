// Scans a tile, in which each lane has ROWS runs of RUN values. Every invocation calls startOf(rank, total) with the
// tile's total, and gets what came before the tile. Gives the two combined.
// Imports workgroup-scan.
// Needs combine, emitRun, fromLaneBelow, fromLastLane, IDENTITY, lane, loadRun, ROWS, RUN, startOf, subgroupWidth, Value.

alias Run = array<Value, RUN>;

fn scanTile(rank: u32, start: u32, end: u32) -> Value {
  // A subgroup takes consecutive rows of one run a lane, so that its loads and stores are contiguous.
  let first = start + ((rank - lane) * ROWS + lane) * RUN;
  var own: array<Run, ROWS>;
  for (var row = 0u; row < ROWS; row++) { // unrolled
    own[row] = loadRun(first + row * subgroupWidth * RUN, end);
  }
  var before: array<Value, ROWS>;
  var rows = IDENTITY;
  for (var row = 0u; row < ROWS; row++) { // unrolled
    var total = own[row][0];
    for (var i = 1u; i < RUN; i++) {
      total = combine(total, own[row][i]);
    }
    let inclusive = subgroupInclusiveScan(total);
    before[row] = combine(rows, fromLaneBelow(inclusive, 1u));
    rows = combine(rows, fromLastLane(inclusive));
  }

  let scan = workgroupScan(rank, select(IDENTITY, rows, lane == subgroupWidth - 1u));
  let earlier = startOf(rank, scan.total);
  let base = combine(earlier, scan.before);
  for (var row = 0u; row < ROWS; row++) { // unrolled
    emitRun(first + row * subgroupWidth * RUN, end, combine(base, before[row]), own[row]);
  }
  return combine(earlier, scan.total);
}
