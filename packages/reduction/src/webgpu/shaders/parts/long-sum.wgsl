// The exact sum of integers in 96 bits, which 2^31 of them cannot overflow; or their mean, rounded once.
// Imports exact-round, number-integer, u64.
// Needs DIVIDES, Share, walk.

// xyz: the sum, in two's complement; w: the count.
alias Value = vec4u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  let low = add64(a.xy, b.xy);
  return Value(low, a.z + b.z + u32(less64(low, a.xy)), a.w + b.w);
}

var<private> own: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  own = combine(own, Value(widened(a), 0u - u32(isNegative(a)), 1u));
}

fn reduceShare(share: Share) -> Value {
  own = IDENTITY;
  walk(share);
  return own;
}

fn resultOf(total: Value, start: u32) -> vec4u {
  let negative = i32(total.z) < 0;
  if (!DIVIDES) {
    return vec4u(total.xyz, 0u - u32(negative));
  }
  if (all(total.xyz == vec3u())) {
    return select(vec2u(), NAN_BITS, total.w == 0u).xyxy;
  }
  let magnitude = select(total, combine(~total, Value(1u, 0u, 0u, 0u)), negative);
  window = array(0u, 0u, magnitude.x, magnitude.y, magnitude.z);
  var exponent = -64;
  for (; window[4] == 0u; exponent -= 32) {
    window = array(0u, 0u, 0u, window[2], window[3]);
  }
  hasMore = false;
  divideWindow(total.w);
  return withSign(roundWindow(exponent), negative).xyxy;
}
