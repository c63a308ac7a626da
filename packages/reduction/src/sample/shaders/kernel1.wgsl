// Kernel 1: the additions of kernel 0, done by the lowest ranks, so that whole subgroups can rest.
// Neighbouring lanes now reach slots far apart, which collide in the banks of workgroup memory.
// Imports frame.
// Needs combine, Value, WORKGROUP_SIZE.

fn reduceGroup(group: u32, rank: u32) -> Value {
  slots[rank] = load(group * WORKGROUP_SIZE + rank);
  workgroupBarrier();

  for (var stride = 1u; stride < WORKGROUP_SIZE; stride *= 2u) {
    let slot = 2u * stride * rank;
    if (slot < WORKGROUP_SIZE) {
      slots[slot] = combine(slots[slot], slots[slot + stride]);
    }
    workgroupBarrier();
  }
  return slots[0];
}
