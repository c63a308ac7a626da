// Ranks from tickets.wgsl, for any device with subgroups.
// Imports tickets.

struct Invocation {
  @builtin(subgroup_invocation_id) lane: u32,
}

var<workgroup> firstSubgroupWidth: u32;

// Every invocation calls this once, first. Returns its rank, below WORKGROUP_SIZE.
fn joinWorkgroup(invocation: Invocation) -> u32 {
  lane = invocation.lane;
  let rank = drawRank();
  if (rank == 0u) {
    firstSubgroupWidth = subgroupWidth;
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
