// The sum of i32 or u32 in 64 bits, which 2^32 elements cannot overflow.
// Imports number-integer, u64.
// Needs Share, walk.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return add64(a, b);
}

var<private> own: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  own = add64(own, widened(a));
}

fn reduceShare(share: Share) -> Value {
  own = IDENTITY;
  walk(share);
  return own;
}

fn resultOf(total: Value, start: u32) -> vec4u {
  return total.xyxy;
}
