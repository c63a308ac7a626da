// The names of join-by-ticket.wgsl where WGSL numbers the subgroups, and they have one size, which divides the
// workgroup's. On an H100, drawing tickets more than doubles the time of a kernel with one tile a workgroup.

struct Invocation {
  @builtin(subgroup_invocation_id) lane: u32,
  @builtin(subgroup_id) slot: u32,
}

var<private> lane: u32;
var<private> subgroupSlot: u32;

fn joinWorkgroup(invocation: Invocation) -> u32 {
  lane = invocation.lane;
  subgroupSlot = invocation.slot;
  return subgroupSlot * subgroupWidth + lane;
}

fn subgroupCount() -> u32 {
  workgroupBarrier();
  return WORKGROUP_SIZE / subgroupWidth;
}

fn leadingWidth() -> u32 {
  workgroupBarrier();
  return subgroupWidth;
}
