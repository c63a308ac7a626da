// Kernel 8: a library's collective in place of hand-written shuffles, as CUDA's cooperative groups offer.
// The loads stride one element at a time, the slots fold down to one subgroup, and subgroupReduce finishes.
// Imports frame, ideas.
// Needs combine, IDENTITY, subgroupReduce, subgroupSlot, Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  var sum = IDENTITY;
  for (var tile = group; tile * WORKGROUP_SIZE < parameters.count; tile += parameters.groupCount) {
    sum = combine(sum, load(tile * WORKGROUP_SIZE + rank));
  }
  slots[rank] = sum;
  let share = subgroupShare();

  for (var stride = WORKGROUP_SIZE / 2u; stride >= share; stride /= 2u) {
    fold(rank, stride);
  }
  if (subgroupSlot != 0u) {
    return IDENTITY;
  }
  return subgroupReduce(select(IDENTITY, slots[rank], rank < share));
}
