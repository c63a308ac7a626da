// Kernel 6: a fixed number of workgroups strides over the input. Each invocation adds many elements in a
// register, so the folds are paid for once and not for every two elements.
// Imports frame, ideas.
// Needs IDENTITY, subgroupSlot, Value.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = loadStridedPairs(group, rank);
  let share = subgroupShare();

  foldUnrolled(rank, share);
  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  return foldByShuffles(rank, share);
}
