// Numbers a workgroup's invocations so that each subgroup holds consecutive ranks. WGSL promises neither
// a subgroup size nor any mapping to local_invocation_index, only that lanes count from 0 without gaps.
// Which subgroup gets which ranks may vary, so a kernel that must repeat its bits picks its data by rank.
// Needs WORKGROUP_SIZE.

var<private> lane: u32;
var<private> subgroupWidth: u32;
// This subgroup's number within the workgroup. Slot 0 holds rank 0.
var<private> subgroupSlot: u32;

// Subgroups joined so far in the high half, their invocations in the low half.
var<workgroup> roster: atomic<u32>;
// Known after the next barrier.
var<workgroup> joinedSubgroups: u32;

fn drawRank() -> u32 {
  subgroupWidth = subgroupAdd(1u);
  var ticket = 0u;
  if (lane == 0u) {
    ticket = atomicAdd(&roster, (1u << 16u) + subgroupWidth);
  }
  ticket = subgroupMax(ticket);
  subgroupSlot = ticket >> 16u;

  let rank = (ticket & 0xffffu) + lane;
  if (rank == WORKGROUP_SIZE - 1u) {
    joinedSubgroups = subgroupSlot + 1u;
  }
  return rank;
}
