// Kernel 2: sequential addressing. The upper half of the slots folds onto the lower, so neighbouring lanes
// reach neighbouring slots and no banks collide. Half of the invocations still only load.
// Imports frame, ideas.
// Needs Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = load(group * WORKGROUP_SIZE + rank);
  workgroupBarrier();

  for (var stride = WORKGROUP_SIZE / 2u; stride > 0u; stride /= 2u) {
    fold(rank, stride);
  }
  return slots[0];
}
