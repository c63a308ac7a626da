// A team is a subgroup. WGSL cannot match values across lanes, so a ballot for each bit narrows down the peers.
// Subgroups that are narrower than the adapter said outnumber the teams. Several then share one, and take turns.
// Imports ballots, digits, scatter, votes.
// Needs DIGIT_BITS, ITEMS, lane, subgroupSlot, subgroupWidth, TEAMS, WORKGROUP_SIZE.

var<workgroup> lastSlot: u32;

fn rowOf(rank: u32) -> Row {
  return Row(subgroupWidth, lane);
}

fn rankInRow(team: u32, digit: u32) -> u32 {
  var peers = ballot(true);
  for (var bit = 0u; bit < DIGIT_BITS; bit++) { // unrolled
    let isSet = (digit & (1u << bit)) != 0u;
    peers &= ballot(isSet) ^ Ballot(select(0xffffffffu, 0u, isSet));
  }
  let votes = countVotes(peers);
  var earlier = 0u;
  if (votes.before == 0u) {
    earlier = atomicAdd(&cells[team * DIGITS + digit], votes.total);
  }
  return subgroupShuffle(earlier, firstVoter(peers)) + votes.before;
}

// Sets each place to how many of the team's earlier keys have the same digit, and gives the team. It ends in a barrier.
fn rankInTeam(rank: u32, digits: Items, places: ptr<function, Items>) -> u32 {
  if (rank == WORKGROUP_SIZE - 1u) {
    lastSlot = subgroupSlot;
  }
  let turns = workgroupUniformLoad(&lastSlot) / TEAMS + 1u;
  let team = subgroupSlot / turns;
  for (var turn = 0u; turn < turns; turn++) {
    if (subgroupSlot == team * turns + turn) {
      for (var item = 0u; item < ITEMS; item++) { // unrolled
        (*places)[item] = rankInRow(team, digits[item]);
      }
    }
    workgroupBarrier();
  }
  return team;
}
