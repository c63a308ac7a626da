// Calls emit(index, before, own) for each element of a tile, with all earlier values combined. Every invocation calls
// startOf(rank, total) with the tile's total, and gets what came before the tile. Gives the two combined.
// Imports workgroup-scan.
// Needs combine, emit, fromLaneBelow, fromLastLane, IDENTITY, ITEMS, lane, startOf, subgroupWidth, Value, valueAt.

fn scanTile(rank: u32, start: u32, end: u32) -> Value {
  // A subgroup takes ITEMS consecutive rows of one value a lane, so that its loads and stores are contiguous.
  let first = start + (rank - lane) * ITEMS + lane;
  var own: array<Value, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let index = first + item * subgroupWidth;
    own[item] = select(IDENTITY, valueAt(min(index, end - 1u)), index < end);
  }
  var before: array<Value, ITEMS>;
  var rows = IDENTITY;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let inclusive = subgroupInclusiveScan(own[item]);
    before[item] = combine(rows, fromLaneBelow(inclusive, 1u));
    rows = combine(rows, fromLastLane(inclusive));
  }

  let scan = workgroupScan(rank, select(IDENTITY, rows, lane == subgroupWidth - 1u));
  let earlier = startOf(rank, scan.total);
  let base = combine(earlier, scan.before);
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let index = first + item * subgroupWidth;
    if (index < end) {
      emit(index, combine(base, before[item]), own[item]);
    }
  }
  return combine(earlier, scan.total);
}
