// Reduction with an associative and commutative `combine`, for any workgroup and subgroup size.

var<workgroup> subgroupTotals: array<Value, WORKGROUP_SIZE>;

// Every invocation calls this, in uniform control flow. Rank 0 gets the result.
fn workgroupReduce(rank: u32, own: Value) -> Value {
  var count = subgroupCount();
  let total = subgroupReduce(own);
  if (lane == 0u) {
    subgroupTotals[subgroupSlot] = total;
  }

  // Halve the totals until the first subgroup has a lane for each. Wide subgroups skip this.
  let width = leadingWidth();
  while (count > width) {
    let half = (count + 1u) / 2u;
    if (rank + half < count) {
      subgroupTotals[rank] = combine(subgroupTotals[rank], subgroupTotals[rank + half]);
    }
    workgroupBarrier();
    count = half;
  }

  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  return subgroupReduce(select(IDENTITY, subgroupTotals[rank], rank < count));
}
