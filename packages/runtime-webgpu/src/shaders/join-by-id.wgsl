// As join-by-ticket.wgsl, where WGSL numbers the subgroups. On an H100, drawing tickets more than doubles the time of
// a kernel with one tile a workgroup. The size is the pipeline's own, which need not be the one that the adapter reports.
// Imports tickets.
// Needs WORKGROUP_SIZE.

struct Invocation {
  @builtin(subgroup_invocation_id) lane: u32,
  @builtin(subgroup_id) slot: u32,
  @builtin(subgroup_size) size: u32,
  @builtin(num_subgroups) count: u32,
}

var<private> areSubgroupsFull: bool;

fn joinWorkgroup(invocation: Invocation) -> u32 {
  lane = invocation.lane;
  areSubgroupsFull = invocation.size * invocation.count == WORKGROUP_SIZE;
  if (!areSubgroupsFull) {
    return drawRank();
  }
  subgroupWidth = invocation.size;
  subgroupSlot = invocation.slot;
  return subgroupSlot * subgroupWidth + lane;
}

// A barrier. WGSL cannot see that the result is uniform.
fn subgroupCount() -> u32 {
  workgroupBarrier();
  if (areSubgroupsFull) {
    return WORKGROUP_SIZE / subgroupWidth;
  }
  return joinedSubgroups;
}
