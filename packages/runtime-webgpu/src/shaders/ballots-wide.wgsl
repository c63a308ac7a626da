// The names of ballots-narrow.wgsl for up to 128 lanes.

alias Ballot = vec4u;

fn ballot(isFor: bool) -> Ballot {
  return subgroupBallot(isFor);
}

fn lowerLanes() -> Ballot {
  let word = vec4(lane / 32u);
  let own = select(vec4(0u), vec4((1u << (lane % 32u)) - 1u), vec4(0u, 1u, 2u, 3u) == word);
  return select(own, vec4(0xffffffffu), vec4(0u, 1u, 2u, 3u) < word);
}

fn countVoters(voters: Ballot) -> u32 {
  return dot(countOneBits(voters), vec4(1u));
}

fn firstVoter(voters: Ballot) -> u32 {
  let lanes = firstTrailingBit(voters) | vec4(0u, 32u, 64u, 96u);
  return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}
