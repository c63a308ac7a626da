// The CUDA sample's idea: the lanes with the same key form a group, and its leader takes one turn for all.
// CUDA finds the groups in one instruction. Here the first waiting lane calls out its key, until none is waiting.
// Imports ballots, votes, walk.
// Needs lane, LOWEST.

fn reserve(bucket: i32, wants: bool) -> i32 {
  var place = 0;
  var waiting = ballot(wants);
  while (countVoters(waiting) > 0u) {
    let leader = firstVoter(waiting);
    let called = subgroupShuffle(bucket, leader);
    let isMember = wants & (bucket == called);
    let members = ballot(isMember);
    let votes = countVotes(members);
    var first = 0;
    if (lane == leader) {
      first = atomicAdd(&cells[bucket], i32(votes.total));
    }
    place = select(place, subgroupShuffle(first, leader) + i32(votes.before), isMember);
    waiting &= ~members;
  }
  return place;
}

fn raise(bucket: i32, value: i32) {
  var waiting = ballot(true);
  while (countVoters(waiting) > 0u) {
    let leader = firstVoter(waiting);
    let isMember = bucket == subgroupShuffle(bucket, leader);
    let largest = subgroupMax(select(LOWEST, value, isMember));
    if (lane == leader) {
      atomicMax(&cells[bucket], largest);
    }
    waiting &= ~ballot(isMember);
  }
}
