// Kernel 9: collectives over teams larger than a subgroup, like CUDA's multi-warp tiles. Each half of the
// workgroup is a team, and rank 0 adds the two. A team is a mask: the others join in with zero, which also
// serves a subgroup that spans both halves.
// Imports ideas, workgroup-reduce.
// Needs combine, IDENTITY, Value, WORKGROUP_SIZE.

fn teamReduce(rank: u32, team: u32, own: Value) -> Value {
  return workgroupReduce(rank, select(IDENTITY, own, 2u * rank / WORKGROUP_SIZE == team));
}

fn reduceGroup(group: u32, rank: u32) -> Value {
  let own = loadStridedPairs(group, rank);
  let lower = teamReduce(rank, 0u, own);
  let upper = teamReduce(rank, 1u, own);
  return combine(lower, upper);
}
