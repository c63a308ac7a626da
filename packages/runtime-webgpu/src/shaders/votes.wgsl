// What the lanes of a subgroup can ask each other. Every lane takes part in each call.
// Imports ballots.
// Needs subgroupWidth.

struct Votes {
  // From lower lanes.
  before: u32,
  total: u32,
}

fn countVotes(voters: Ballot) -> Votes {
  return Votes(countVoters(voters & lowerLanes()), countVoters(voters));
}

fn vote(isFor: bool) -> Votes {
  return countVotes(ballot(isFor));
}

fn sumOfLanes(own: u32) -> u32 {
  return subgroupAdd(own);
}

fn fromFirstLane(own: u32) -> u32 {
  return subgroupBroadcastFirst(own);
}

// Or subgroupWidth, if there is none. A subgroupMin of the lanes' numbers should do as well, but in a loop that
// waits on atomics it gives wrong results on an H100. On the sanitizer it is clean and right.
fn firstLaneWith(isFor: bool) -> u32 {
  return min(firstVoter(ballot(isFor)), subgroupWidth);
}
