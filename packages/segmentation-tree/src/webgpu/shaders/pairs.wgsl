// Makes the workgroup's collectives count two things at once.
// Imports common.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return a + b;
}

// Whether a segment is a root, and whether it joins another. One with no neighbour is neither.
fn tally(segment: u32, root: u32) -> Value {
  return Value(vec2(root == segment, root != segment && root != NONE));
}
