// A bit for each lane, where no subgroup has more than 32. Drivers do not drop the other three words themselves.

alias Ballot = u32;

fn ballot(isFor: bool) -> Ballot {
  return subgroupBallot(isFor).x;
}

fn lowerLanes() -> Ballot {
  return (1u << lane) - 1u;
}

fn countVoters(voters: Ballot) -> u32 {
  return countOneBits(voters);
}

// The lowest lane, or 2^32 − 1 for none.
fn firstVoter(voters: Ballot) -> u32 {
  return firstTrailingBit(voters);
}
