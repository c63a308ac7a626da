// The sum of f32 in f32 arithmetic, at memory speed. An invocation adds plainly and watches the magnitudes.
// If they show that plain adds could overflow, flush what matters or meet NaN, it walks its share again on the bits, and
// keeps the tiny and the huge elements in scaled sums of their own. So nothing later overflows or flushes either.
// Imports number-f32.
// Needs Share, SKIPS_NAN, walk.

// The bits of three f32: the plain sum, the tiny × 2^SCALE and the huge ÷ 2^SCALE. Then what was seen that is not finite.
alias Value = vec4u;
const IDENTITY = Value();
const SAW_PLUS_INFINITY = 1u;
const SAW_MINUS_INFINITY = 2u;
const SAW_NAN = 3u;

// 2^−60 and 2^90. From the first, a flush loses under 2^−66 of the largest element; below the second,
// 2^32 elements cannot overflow.
const SAFE_FROM = (127u - 60u) << 23u;
const SAFE_BELOW = (127u + 90u) << 23u;
const SCALE = 64;

fn powerOfTwo(exponent: i32) -> f32 {
  return bitcast<f32>((exponent + 127) << 23u);
}

fn combine(a: Value, b: Value) -> Value {
  return Value(bitcast<vec3u>(bitcast<vec3f>(a.xyz) + bitcast<vec3f>(b.xyz)), a.w | b.w);
}

fn valueOf(element: vec2u) -> Value {
  if (!isFinite(element)) {
    let infinity = select(SAW_PLUS_INFINITY, SAW_MINUS_INFINITY, isNegative(element));
    return Value(0u, 0u, 0u, select(infinity, select(SAW_NAN, 0u, SKIPS_NAN), isNaN(element)));
  }
  if (absoluteBits(element) >= SAFE_BELOW) {
    return Value(0u, 0u, element.x - (SCALE << 23u), 0u);
  }
  if (absoluteBits(element) >= SAFE_FROM) {
    return Value(element.x, 0u, 0u, 0u);
  }
  let scaled = f32(significandOf(element).x) * powerOfTwo(i32(positionOf(element)) + LEAST_EXPONENT + SCALE);
  return Value(0u, bitcast<u32>(scaled) | (element.x & 0x80000000u), 0u, 0u);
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
  if (largestBits == 0u || (largestBits >= SAFE_FROM && largestBits < SAFE_BELOW)) {
    return Value(bitcast<u32>(plainSum), 0u, 0u, 0u);
  }
  isCareful = true;
  carefulSum = IDENTITY;
  walk(share);
  return carefulSum;
}

// sum × 2^exponent, on the bits. A subnormal sum of f32 is a whole number of the smallest one, so the shift drops only zeros.
fn scaledBits(sum: f32, exponent: i32) -> u32 {
  let bits = vec2(bitcast<u32>(sum));
  let position = i32(positionOf(bits)) + exponent;
  let significand = significandOf(bits).x >> u32(clamp(-position, 0, 31));
  let magnitude = min(significand + (u32(clamp(position, 0, 255)) << 23u), F32_INFINITY);
  return select(magnitude | (bits.x & 0x80000000u), 0u, absoluteBits(bits) < 0x800000u);
}

// The three sums meet at the scale of the largest, which takes one more rounding.
fn bitsOf(total: Value) -> u32 {
  let sums = bitcast<vec3f>(total.xyz);
  if (all(total.yzw == vec3u())) {
    return total.x;
  }
  if (total.w != 0u) {
    return select(F32_INFINITY | (u32(total.w == SAW_MINUS_INFINITY) << 31u), 0x7fc00000u, total.w == SAW_NAN);
  }
  if (sums.z != 0.0) {
    return scaledBits(sums.z + sums.x * powerOfTwo(-SCALE), SCALE);
  }
  if (abs(sums.x) >= 1.0) {
    return bitcast<u32>(sums.x + sums.y * powerOfTwo(-SCALE));
  }
  return scaledBits(sums.x * powerOfTwo(SCALE) + sums.y, -SCALE);
}

fn resultOf(total: Value, start: u32) -> vec4u {
  return vec4(bitsOf(total));
}
