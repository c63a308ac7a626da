// The variance, from the sums of d and of d², where d is an element less an origin that is one of them. So a large mean
// costs no accuracy. docs/accuracy.md has the bound.
// Imports exact-round, real, u64.
// Needs IS_FLOAT, IS_WIDE, isFinite, isNaN, orderOf, parameters, Share, SKIPS_NAN, walk.

struct Value {
  sum: Real,
  squares: Real,
  origin: vec2u,
  count: u32,
  notFinite: u32,
}

const IDENTITY = Value();

fn difference(a: vec2u, b: vec2u) -> Real {
  if (IS_FLOAT || !IS_WIDE) {
    return plus(realOf(a), negated(realOf(b)));
  }
  let isLess = less64(orderOf(a), orderOf(b));
  return normalized(select(subtract64(a, b), subtract64(b, a), isLess), BIAS, u32(isLess));
}

// Moves b to a's origin.
fn combine(a: Value, b: Value) -> Value {
  let origin = select(a.origin, b.origin, a.count == 0u);
  let shift = difference(b.origin, origin);
  let sum = plus(b.sum, times(shift, realOfCount(b.count)));
  let squares = plus(b.squares, times(shift, plus(sum, b.sum)));
  return Value(plus(a.sum, sum), plus(a.squares, squares), origin, a.count + b.count, a.notFinite | b.notFinite);
}

var<private> own: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  if (isFinite(a)) {
    own.origin = select(own.origin, a, own.count == 0u);
    let d = difference(a, own.origin);
    own = Value(plus(own.sum, d), plus(own.squares, times(d, d)), own.origin, own.count + 1u, own.notFinite);
  } else {
    own.notFinite |= u32(!(SKIPS_NAN & isNaN(a)));
  }
}

fn reduceShare(share: Share) -> Value {
  own = IDENTITY;
  walk(share);
  return own;
}

fn resultOf(total: Value, start: u32) -> vec4u {
  if (total.notFinite == 1u || total.count <= parameters.ddof) {
    return select(INFINITY_BITS, NAN_BITS, total.notFinite == 1u || total.squares.exponent == 0).xyxy;
  }
  let spread = plus(times(total.squares, realOfCount(total.count)), negated(times(total.sum, total.sum)));
  return roundedQuotient(spread, total.count, total.count - parameters.ddof).xyxy;
}
