// A bit for each of up to 128 lanes. Drivers do not see that a narrow subgroup leaves three words empty, but they do
// know its width, and keep only one side of these branches.
// Needs lane, subgroupWidth.

alias Ballot = vec4u;

fn ballot(isFor: bool) -> Ballot {
  return subgroupBallot(isFor);
}

fn lowerLanes() -> Ballot {
  let own = (1u << (lane % 32u)) - 1u;
  if (subgroupWidth <= 32u) {
    return vec4(own, 0u, 0u, 0u);
  }
  let word = vec4(lane / 32u);
  let inOwnWord = select(vec4(0u), vec4(own), vec4(0u, 1u, 2u, 3u) == word);
  return select(inOwnWord, vec4(0xffffffffu), vec4(0u, 1u, 2u, 3u) < word);
}

fn countVoters(voters: Ballot) -> u32 {
  if (subgroupWidth <= 32u) {
    return countOneBits(voters.x);
  }
  return dot(countOneBits(voters), vec4(1u));
}

// The lowest lane, or 2^32 − 1 for none.
fn firstVoter(voters: Ballot) -> u32 {
  if (subgroupWidth <= 32u) {
    return firstTrailingBit(voters.x);
  }
  let lanes = firstTrailingBit(voters) | vec4(0u, 32u, 64u, 96u);
  return min(min(lanes.x, lanes.y), min(lanes.z, lanes.w));
}
