// IEEE 754 doubles as vec2u(low, high), in integer arithmetic: WGSL has no f64, and compilers optimise
// away the float tricks that imitate one.
// Imports u64.

const F64_SIGN = 0x80000000u;
const F64_INFINITY = vec2u(0u, 0x7ff00000u);
const F64_NAN = vec2u(0u, 0x7ff80000u);

fn f64Abs(value: vec2u) -> vec2u {
  return vec2u(value.x, value.y & ~F64_SIGN);
}

fn f64IsFinite(value: vec2u) -> bool {
  return f64Abs(value).y < F64_INFINITY.y;
}

fn f64IsNaN(value: vec2u) -> bool {
  return less64(F64_INFINITY, f64Abs(value));
}

// A finite value's magnitude is f64Significand × 2^(f64Position − 1074).
fn f64Position(value: vec2u) -> u32 {
  return max(f64Abs(value).y >> 20u, 1u) - 1u;
}

fn f64Significand(value: vec2u) -> vec2u {
  return vec2u(value.x, f64Abs(value).y - (f64Position(value) << 20u));
}

// Exact. Takes the f32's bits, since a float operation might flush a subnormal.
fn f64FromF32Bits(bits: u32) -> vec2u {
  let sign = vec2u(0u, bits & F64_SIGN);
  let magnitude = bits & ~F64_SIGN;
  if (magnitude == 0u) {
    return sign;
  }
  if (magnitude >= 0x7f800000u) {
    return select(F64_NAN, F64_INFINITY | sign, magnitude == 0x7f800000u);
  }
  // A subnormal f32 is a normal f64: its leading bit moves up into the exponent field.
  let shift = max(countLeadingZeros(magnitude), 8u) - 8u;
  return add64(shiftLeft64(vec2u(magnitude, 0u), 29u + shift), vec2u(0u, (1023u - 127u - shift) << 20u)) | sign;
}

// The magnitude for a significand with ten spare bits, at a position of up to 2046.
fn f64Round(significand: vec2u, position: u32) -> vec2u {
  let rounded = shiftRight64(add64(significand, vec2u(511u + ((significand.x >> 10u) & 1u), 0u)), 10u);
  // The leading bit, and any carry out of the rounding, add themselves to the exponent field.
  let bits = add64(rounded, vec2u(0u, position << 20u));
  return select(F64_INFINITY, bits, bits.y < F64_INFINITY.y);
}

// Rounds to nearest, ties to even.
fn f64Add(a: vec2u, b: vec2u) -> vec2u {
  let swap = less64(f64Abs(a), f64Abs(b));
  let large = select(a, b, swap);
  let small = select(b, a, swap);
  let opposite = ((a.y ^ b.y) & F64_SIGN) != 0u;
  if (!f64IsFinite(large)) {
    return select(large, F64_NAN, opposite & !f64IsFinite(small));
  }

  // Align with nine spare bits below. Whatever falls off the end leaves its trace in bit 0.
  let position = f64Position(large);
  let gap = min(position - f64Position(small), 63u);
  let upper = shiftLeft64(f64Significand(large), 9u);
  let unaligned = shiftLeft64(f64Significand(small), 9u);
  var lower = shiftRight64(unaligned, gap);
  lower.x |= u32(any(shiftLeft64(lower, gap) != unaligned));
  let sum = select(add64(upper, lower), subtract64(upper, lower), opposite);
  if (all(sum == vec2u())) {
    return vec2u(0u, a.y & b.y & F64_SIGN);
  }

  // Bring the leading bit to 62, or as near as a subnormal allows.
  let shift = min(leadingZeros64(sum) - 1u, position + 1u);
  return f64Round(shiftLeft64(sum, shift), position + 1u - shift) | vec2u(0u, large.y & F64_SIGN);
}

// Rounds to nearest, ties to even. Subnormal operands and results are flushed to zero.
fn f64Multiply(a: vec2u, b: vec2u) -> vec2u {
  let sign = vec2u(0u, (a.y ^ b.y) & F64_SIGN);
  let exponents = vec2i(vec2u(f64Abs(a).y, f64Abs(b).y) >> vec2(20u));
  let hasZero = any(exponents == vec2(0));
  if (any(exponents == vec2(2047))) {
    return select(F64_INFINITY | sign, F64_NAN, hasZero | f64IsNaN(a) | f64IsNaN(b));
  }

  // The product's leading bit comes to 61 or 62. Whatever falls off the end leaves its trace in bit 0.
  let whole = multiplyWide64(f64Significand(a), f64Significand(b));
  let product = shiftLeft64(whole.zw, 21u) | vec2u((whole.y >> 11u) | u32(((whole.y << 21u) | whole.x) != 0u), 0u);

  let carry = product.y >> 30u;
  let position = exponents.x + exponents.y - 1024 + i32(carry);
  let bits = f64Round(shiftLeft64(product, 1u - carry), u32(clamp(position, 0, 2046)));
  return select(bits, vec2u(), hasZero | (position < 0)) | sign;
}

// Rounds to nearest, ties to even. What would be a subnormal f32 is flushed to zero.
fn f64ToF32Bits(value: vec2u) -> u32 {
  let position = i32(f64Position(value)) - (1023 - 127);
  let significand = f64Significand(value);
  let rounded = shiftRight64(add64(significand, vec2u(0xfffffffu + ((significand.x >> 29u) & 1u), 0u)), 29u).x;
  let bits = min(rounded + (u32(clamp(position, 0, 255)) << 23u), 0x7f800000u);
  return select(select(bits, 0u, position < 0) | (value.y & F64_SIGN), 0x7fc00000u, f64IsNaN(value));
}
