// Calls emit(index, before, own) for each element of a range, with all earlier values combined. The last range also
// calls finish(total).
// Imports ranges, workgroup-scan.
// Needs combine, emit, finish, fromLaneBelow, fromLastLane, IDENTITY, Invocation, ITEMS, joinWorkgroup, lane.
// Needs subgroupWidth, Value, valueAt, WORKGROUP_SIZE.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, @builtin(workgroup_id) group: vec3u) {
  let rank = joinWorkgroup(invocation);
  let range = parameters.firstRange + group.x;
  var earlier = IDENTITY;
  for (var other = rank; other < range; other += WORKGROUP_SIZE) {
    earlier = combine(earlier, totals[other]);
  }
  var carried = workgroupScan(rank, earlier).total;

  let end = endOf(group.x);
  for (var start = group.x * parameters.rangeLength; start < end; start += WORKGROUP_SIZE * ITEMS) {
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
    let base = combine(carried, scan.before);
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      let index = first + item * subgroupWidth;
      if (index < end) {
        emit(index, combine(base, before[item]), own[item]);
      }
    }
    carried = combine(carried, scan.total);
  }
  if (rank == 0u && range == parameters.rangeCount - 1u) {
    finish(carried);
  }
}
