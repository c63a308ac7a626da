// Kernel 7: subgroups first. Each sums its own lanes, and the first sums their totals, so workgroup memory
// takes one value for each subgroup and the folds are gone.
// Imports frame, ideas.
// Needs combine, IDENTITY, lane, subgroupCount, subgroupReduce, subgroupSlot, subgroupWidth, Value.

fn reduceGroup(group: u32, rank: u32) -> Value {
  let own = loadStridedPairs(group, rank);
  // Lanes may leave the loads at different times; this barrier gathers them before they shuffle.
  let count = subgroupCount();
  let subgroupSum = subgroupReduce(own);
  if (lane == 0u) {
    slots[subgroupSlot] = subgroupSum;
  }
  workgroupBarrier();
  if (subgroupSlot != 0u) {
    return IDENTITY;
  }

  // Narrow subgroups leave more totals than one has lanes.
  var sum = IDENTITY;
  for (var first = 0u; first < count; first += subgroupWidth) {
    sum = combine(sum, select(IDENTITY, slots[first + lane], first + lane < count));
  }
  return subgroupReduce(sum);
}
