// The names of shuffles.wgsl for a subgroup of one.
// Needs IDENTITY, Value.

fn fromLaneAbove(value: Value, delta: u32) -> Value {
  return IDENTITY;
}

fn fromLaneBelow(value: Value, delta: u32) -> Value {
  return IDENTITY;
}

fn fromLastLane(value: Value) -> Value {
  return value;
}
