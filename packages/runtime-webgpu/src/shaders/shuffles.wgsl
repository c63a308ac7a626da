// Passes a Value between the lanes of a subgroup.
// Needs IDENTITY, lane, subgroupWidth, Value.

// The value `delta` lanes up, or IDENTITY past the last lane.
fn fromLaneAbove(value: Value, delta: u32) -> Value {
  return select(IDENTITY, subgroupShuffleDown(value, delta), lane + delta < subgroupWidth);
}

// The value `delta` lanes down, or IDENTITY before lane 0.
fn fromLaneBelow(value: Value, delta: u32) -> Value {
  return select(IDENTITY, subgroupShuffleUp(value, delta), lane >= delta);
}

fn fromLastLane(value: Value) -> Value {
  return subgroupShuffle(value, subgroupWidth - 1u);
}
