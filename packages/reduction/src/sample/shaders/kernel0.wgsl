// Kernel 0: interleaved addressing. The busy invocations are every 2nd, then every 4th, and so on, so every
// subgroup keeps running with most of its lanes idle.
// Imports frame.
// Needs combine, Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = load(group * WORKGROUP_SIZE + rank);
  workgroupBarrier();

  for (var stride = 1u; stride < WORKGROUP_SIZE; stride *= 2u) {
    if (rank % (2u * stride) == 0u) {
      slots[rank] = combine(slots[rank], slots[rank + stride]);
    }
    workgroupBarrier();
  }
  return slots[0];
}
