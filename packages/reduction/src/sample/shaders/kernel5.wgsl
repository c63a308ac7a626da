// Kernel 5: the workgroup size is known when the shader is compiled, so the folds are written out
// and the loop's own arithmetic goes.
// Imports frame, ideas.
// Needs IDENTITY, subgroupSlot, Value.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = loadPair(group, rank);
  let share = subgroupShare();

  foldUnrolled(rank, share);
  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  return foldByShuffles(rank, share);
}
