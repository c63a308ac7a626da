// The sum of i32 or u32 in 64 bits, which 2^32 elements cannot overflow.
// Imports u64, walk.
// Needs IS_SIGNED.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return add64(a, b);
}

var<private> own: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  own = add64(own, select(a, signExtend64(i32(a.x)), IS_SIGNED));
}

fn reduceShare(group: u32, groupCount: u32, rank: u32) -> Value {
  walk(group, groupCount, rank);
  return own;
}

fn resultOf(total: Value) -> vec2u {
  return total;
}
