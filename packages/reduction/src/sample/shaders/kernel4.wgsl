// Kernel 4: once the slots fit one subgroup, shuffles finish the job with no more barriers.
// CUDA can assume 32 lanes here; WGSL must ask.
// Imports frame, ideas.
// Needs IDENTITY, subgroupSlot, Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = loadPair(group, rank);
  let share = subgroupShare();

  for (var stride = WORKGROUP_SIZE / 2u; stride >= share; stride /= 2u) {
    fold(rank, stride);
  }
  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  return foldByShuffles(rank, share);
}
