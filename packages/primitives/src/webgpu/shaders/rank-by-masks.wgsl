// The names of rank-by-ballots.wgsl without subgroups. A team is 16 invocations. Members with the same digit find
// each other by setting a bit each in the high half of its count, and then trade those bits for a count of one.
// Imports digits, scatter.
// Needs ITEMS.

fn rowOf(rank: u32) -> Row {
  return Row(16u, rank % 16u);
}

fn rankInRow(rank: u32, digit: u32) -> u32 {
  let cell = &cells[rank / 16u * DIGITS + digit];
  let own = 0x10000u << (rank % 16u);
  atomicAdd(cell, own);
  workgroupBarrier();
  let word = atomicLoad(cell);
  workgroupBarrier();
  atomicAdd(cell, 1u - own);
  return (word & 0xffffu) + countOneBits((word & (own - 1u)) >> 16u);
}

fn rankInTeam(rank: u32, digits: Items, places: ptr<function, Items>) -> u32 {
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    (*places)[item] = rankInRow(rank, digits[item]);
  }
  workgroupBarrier();
  return rank / 16u;
}
