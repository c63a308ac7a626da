// The names of subgroups.wgsl and join-by-ticket.wgsl for a device without subgroups: every invocation is a subgroup of one.
// Needs WORKGROUP_SIZE.

struct Invocation {
  @builtin(local_invocation_index) index: u32,
}

const HAS_SUBGROUPS = false;
const lane = 0u;
const subgroupWidth = 1u;
var<private> subgroupSlot: u32;

fn joinWorkgroup(invocation: Invocation) -> u32 {
  subgroupSlot = invocation.index;
  return invocation.index;
}

fn subgroupCount() -> u32 {
  workgroupBarrier();
  return WORKGROUP_SIZE;
}

fn leadingWidth() -> u32 {
  workgroupBarrier();
  return 1u;
}
