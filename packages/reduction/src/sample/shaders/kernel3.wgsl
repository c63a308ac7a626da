// Kernel 3: the first addition happens during the load. Every invocation adds, and half as many workgroups run.
// Imports frame, ideas.
// Needs Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = loadPair(group, rank);
  workgroupBarrier();

  for (var stride = WORKGROUP_SIZE / 2u; stride > 0u; stride /= 2u) {
    fold(rank, stride);
  }
  return slots[0];
}
