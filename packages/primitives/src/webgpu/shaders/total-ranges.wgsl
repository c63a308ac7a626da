// Combines the values of each range.
// Imports ranges, workgroup-reduce.
// Needs combine, IDENTITY, Invocation, ITEMS, joinWorkgroup, valueAt, WORKGROUP_SIZE.

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, @builtin(workgroup_id) group: vec3u) {
  let rank = joinWorkgroup(invocation);
  let end = endOf(group.x);
  var own = IDENTITY;
  for (var start = group.x * parameters.rangeLength; start < end; start += WORKGROUP_SIZE * ITEMS) {
    for (var item = 0u; item < ITEMS; item++) { // unrolled
      // Lanes past the end load the last value, so that no branch stands between the loads.
      let index = start + item * WORKGROUP_SIZE + rank;
      own = combine(own, select(IDENTITY, valueAt(min(index, end - 1u)), index < end));
    }
  }
  let total = workgroupReduce(rank, own);
  if (rank == 0u) {
    totals[parameters.firstRange + group.x] = total;
  }
}
