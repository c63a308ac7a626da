// The sum or the mean of floats, more precisely than in f64.
// Imports exact-round, real.
// Needs DIVIDES, isFinite, isNaN, isNegative, Share, SKIPS_NAN, walk.

struct Value {
  sum: Real,
  count: u32,
  // Bit 0 for +∞, bit 1 for −∞, and both for NaN.
  special: u32,
}

const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return Value(plus(a.sum, b.sum), a.count + b.count, a.special | b.special);
}

var<private> own: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  own.count += u32(!(SKIPS_NAN & isNaN(a)));
  if (isFinite(a)) {
    own.sum = plus(own.sum, realOf(a));
  } else {
    own.special |= select(1u << u32(isNegative(a)), select(3u, 0u, SKIPS_NAN), isNaN(a));
  }
}

fn reduceShare(share: Share) -> Value {
  own = IDENTITY;
  walk(share);
  return own;
}

fn resultOf(total: Value, start: u32) -> vec4u {
  if (total.special == 3u || (DIVIDES && total.count == 0u)) {
    return NAN_BITS.xyxy;
  }
  if (total.special != 0u) {
    return withSign(INFINITY_BITS, total.special == 2u).xyxy;
  }
  return roundedQuotient(total.sum, select(1u, total.count, DIVIDES), 1u).xyxy;
}
