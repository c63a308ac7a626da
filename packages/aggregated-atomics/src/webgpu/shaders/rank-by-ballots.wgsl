// A team is a subgroup. WGSL cannot match values across lanes, so a ballot for each bit narrows down the peers.

fn teamOf(rank: u32) -> Team {
  return Team(subgroupSlot, subgroupWidth, lane);
}

// Every member calls this, once for each row. Gives how many of the team's earlier keys have the same digit.
fn rankInTeam(team: Team, digit: u32) -> u32 {
  var peers = ballot(true);
  for (var bit = 0u; bit < DIGIT_BITS; bit++) { // unrolled
    let isSet = (digit & (1u << bit)) != 0u;
    peers &= ballot(isSet) ^ Ballot(select(0xffffffffu, 0u, isSet));
  }
  let votes = countVotes(peers);
  var earlier = 0u;
  if (votes.before == 0u) {
    earlier = atomicAdd(&cells[team.number * DIGITS + digit], votes.total);
  }
  return subgroupShuffle(earlier, firstVoter(peers)) + votes.before;
}
