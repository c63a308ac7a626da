// The sum of i32 or u32 in 64 bits, which 2^32 elements cannot overflow.
// Imports u64.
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

fn mustWalkAgain() -> bool {
  return false;
}

fn ownTotal() -> Value {
  return own;
}

fn resultOf(total: Value) -> vec2u {
  return total;
}
