// Numbers a workgroup's invocations so that each subgroup holds consecutive ranks. WGSL promises neither
// a subgroup size nor any mapping to local_invocation_index, only that lanes count from 0 without gaps.
// Which subgroup gets which ranks may vary, so a kernel that must repeat its bits picks its data by rank.

struct Invocation {
  @builtin(subgroup_invocation_id) lane: u32,
}

var<private> lane: u32;
var<private> subgroupWidth: u32;
// This subgroup's number within the workgroup. Slot 0 holds rank 0.
var<private> subgroupSlot: u32;

// Subgroups joined so far in the high half, their invocations in the low half.
var<workgroup> roster: atomic<u32>;
var<workgroup> joinedSubgroups: u32;
var<workgroup> firstSubgroupWidth: u32;

// Every invocation calls this once, first. Returns its rank, below WORKGROUP_SIZE.
fn joinWorkgroup(invocation: Invocation) -> u32 {
  lane = invocation.lane;
  subgroupWidth = subgroupAdd(1u);
  var ticket = 0u;
  if (lane == 0u) {
    ticket = atomicAdd(&roster, (1u << 16u) + subgroupWidth);
  }
  ticket = subgroupMax(ticket);
  subgroupSlot = ticket >> 16u;

  let rank = (ticket & 0xffffu) + lane;
  if (rank == 0u) {
    firstSubgroupWidth = subgroupWidth;
  }
  if (rank == WORKGROUP_SIZE - 1u) {
    joinedSubgroups = subgroupSlot + 1u;
  }
  return rank;
}

// These two are barriers, and their results are uniform.
fn subgroupCount() -> u32 {
  return workgroupUniformLoad(&joinedSubgroups);
}

fn leadingWidth() -> u32 {
  return workgroupUniformLoad(&firstSubgroupWidth);
}
