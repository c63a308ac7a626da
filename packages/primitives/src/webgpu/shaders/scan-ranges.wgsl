// Scans a range, after total-ranges.wgsl. The last range also calls finish(total).
// Imports ranges, scan-tile, workgroup-scan.
// Needs combine, finish, IDENTITY, Invocation, ITEMS, joinWorkgroup, Value, WORKGROUP_SIZE.

var<private> carried: Value;

fn startOf(rank: u32, total: Value) -> Value {
  return carried;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, @builtin(workgroup_id) group: vec3u) {
  let rank = joinWorkgroup(invocation);
  let range = parameters.firstRange + group.x;
  var earlier = IDENTITY;
  for (var other = rank; other < range; other += WORKGROUP_SIZE) {
    earlier = combine(earlier, totals[other]);
  }
  carried = workgroupScan(rank, earlier).total;

  let end = endOf(group.x);
  for (var start = group.x * parameters.rangeLength; start < end; start += WORKGROUP_SIZE * ITEMS) {
    carried = scanTile(rank, start, end);
  }
  if (rank == 0u && range == parameters.rangeCount - 1u) {
    finish(carried);
  }
}
