// The sum of f32 in f32 arithmetic, at memory speed. An invocation adds plainly and watches the magnitudes.
// If they show that plain adds could overflow, flush what matters or meet NaN, it walks its share again
// on the bits. Partial sums carry an exponent of their own, so nothing later overflows or flushes either.
// Imports number-f32.
// Needs Share, SKIPS_NAN, walk.

// x: an f32's bits; y: a position; z: which non-finite values were seen. It means x × 2^(y − 149).
alias Value = vec3u;
const IDENTITY = Value();
const SAW_PLUS_INFINITY = 1u;
const SAW_MINUS_INFINITY = 2u;
const SAW_NAN = 3u;

// 2^−60 and 2^90. From the first, a flush loses under 2^−66 of the largest element; below the second,
// 2^32 elements cannot overflow.
const SAFE_FROM = (127u - 60u) << 23u;
const SAFE_BELOW = (127u + 90u) << 23u;

// 2^exponent for exponents up to 127, and 0 below −126.
fn powerOfTwo(exponent: i32) -> f32 {
  return bitcast<f32>(max(exponent + 127, 0) << 23u);
}

fn combine(a: Value, b: Value) -> Value {
  let position = max(a.y, b.y);
  let sum = bitcast<f32>(a.x) * powerOfTwo(i32(a.y - position)) + bitcast<f32>(b.x) * powerOfTwo(i32(b.y - position));
  return Value(bitcast<u32>(sum), position, a.z | b.z);
}

fn valueOf(element: vec2u) -> Value {
  if (isFinite(element)) {
    let sign = element.x & 0x80000000u;
    return Value(bitcast<u32>(f32(significandOf(element).x)) | sign, positionOf(element), 0u);
  }
  if (isNaN(element)) {
    return Value(0u, 0u, select(SAW_NAN, 0u, SKIPS_NAN));
  }
  return Value(0u, 0u, select(SAW_PLUS_INFINITY, SAW_MINUS_INFINITY, isNegative(element)));
}

var<private> isCareful: bool;
var<private> plainSum: f32;
var<private> largestBits: u32;
var<private> carefulSum: Value;

fn visit(a: vec2u, b: vec2u, index: u32) {
  if (isCareful) {
    carefulSum = combine(carefulSum, valueOf(a));
  } else {
    plainSum += bitcast<f32>(a.x);
    largestBits = max(largestBits, absoluteBits(a));
  }
}

fn reduceShare(share: Share) -> Value {
  isCareful = false;
  plainSum = 0.0;
  largestBits = 0u;
  walk(share);
  if (largestBits == 0u) {
    return IDENTITY;
  }
  if (largestBits >= SAFE_FROM && largestBits < SAFE_BELOW) {
    let position = positionOf(vec2u(largestBits, 0u));
    return Value(bitcast<u32>(plainSum * powerOfTwo(149 - i32(position))), position, 0u);
  }
  isCareful = true;
  carefulSum = IDENTITY;
  walk(share);
  return carefulSum;
}

fn bitsOf(total: Value) -> u32 {
  switch (total.z) {
    case SAW_PLUS_INFINITY: { return F32_INFINITY; }
    case SAW_MINUS_INFINITY: { return F32_INFINITY | 0x80000000u; }
    case SAW_NAN: { return 0x7fc00000u; }
    default: {}
  }
  if (absoluteBits(total.xy) < 0x800000u) {
    return 0u;
  }
  // A subnormal sum of f32 is a whole number of the smallest one, so the shift drops only zeros.
  let position = i32(positionOf(total.xy) + total.y) - 149;
  let significand = significandOf(total.xy).x >> u32(clamp(-position, 0, 31));
  let bits = min(significand + (u32(clamp(position, 0, 255)) << 23u), F32_INFINITY);
  return bits | (total.x & 0x80000000u);
}

fn resultOf(total: Value, start: u32) -> vec4u {
  return vec4(bitsOf(total));
}
