// Reduction with an associative and commutative `combine`, for any workgroup and subgroup size.
// No barrier depends on the subgroups' size, which only the running pipeline knows.
// Needs combine, HAS_SUBGROUPS, IDENTITY, lane, subgroupCount, subgroupReduce, subgroupSlot, subgroupWidth, Value.
// Needs WORKGROUP_SIZE.

var<workgroup> subgroupTotals: array<Value, WORKGROUP_SIZE>;

// Every invocation calls this, in uniform control flow. Rank 0 gets the result.
fn workgroupReduce(rank: u32, own: Value) -> Value {
  let count = subgroupCount();
  let total = subgroupReduce(own);
  if (lane == 0u) {
    subgroupTotals[subgroupSlot] = total;
  }
  workgroupBarrier();

  if (!HAS_SUBGROUPS) {
    for (var left = WORKGROUP_SIZE; left > 1u; left = (left + 1u) / 2u) {
      let other = rank + (left + 1u) / 2u;
      if (other < left) {
        subgroupTotals[rank] = combine(subgroupTotals[rank], subgroupTotals[other]);
      }
      workgroupBarrier();
    }
    return subgroupTotals[rank];
  }

  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  // Narrow subgroups leave more totals than one has lanes, so each lane first halves a column of its own.
  for (var rows = (count + subgroupWidth - 1u) / subgroupWidth; rows > 1u; rows = (rows + 1u) / 2u) {
    let distance = (rows + 1u) / 2u * subgroupWidth;
    for (var slot = lane; slot + distance < min(count, rows * subgroupWidth); slot += subgroupWidth) {
      subgroupTotals[slot] = combine(subgroupTotals[slot], subgroupTotals[slot + distance]);
    }
  }
  return subgroupReduce(select(IDENTITY, subgroupTotals[lane], lane < count));
}
