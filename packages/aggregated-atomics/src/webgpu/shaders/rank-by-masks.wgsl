// The names of rank-by-ballots.wgsl without subgroups. A team is 16 invocations. Members with the same digit find
// each other by setting a bit each in the high half of its count, and then trade those bits for a count of one.

fn teamOf(rank: u32) -> Team {
  return Team(rank / 16u, 16u, rank % 16u);
}

fn rankInTeam(team: Team, digit: u32) -> u32 {
  let cell = &cells[team.number * DIGITS + digit];
  let own = 0x10000u << team.member;
  atomicAdd(cell, own);
  workgroupBarrier();
  let word = atomicLoad(cell);
  workgroupBarrier();
  atomicAdd(cell, 1u - own);
  return (word & 0xffffu) + countOneBits((word & (own - 1u)) >> 16u);
}
