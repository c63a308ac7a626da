// The votes and sums of votes.wgsl for a subgroup of one.

struct Votes {
  before: u32,
  total: u32,
}

fn vote(isFor: bool) -> Votes {
  return Votes(0u, u32(isFor));
}

fn sumOfLanes(own: u32) -> u32 {
  return own;
}

fn fromFirstLane(own: u32) -> u32 {
  return own;
}

fn firstLaneWith(isFor: bool) -> u32 {
  return u32(!isFor);
}
