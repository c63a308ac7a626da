// The names of number-integer.wgsl for f32. They read the bits, because WGSL's float operations may
// flush subnormals and assume that NaN and the infinities never occur.

const IS_FLOAT = true;
const LEAST_EXPONENT = -149;
const F32_INFINITY = 0x7f800000u;

fn absoluteBits(element: vec2u) -> u32 {
  return element.x & 0x7fffffffu;
}

fn isNaN(element: vec2u) -> bool {
  return absoluteBits(element) > F32_INFINITY;
}

fn isFinite(element: vec2u) -> bool {
  return absoluteBits(element) < F32_INFINITY;
}

fn isNegative(element: vec2u) -> bool {
  return i32(element.x) < 0;
}

fn significandOf(element: vec2u) -> vec2u {
  return vec2u(absoluteBits(element) - (positionOf(element) << 23u), 0u);
}

fn positionOf(element: vec2u) -> u32 {
  return max(absoluteBits(element) >> 23u, 1u) - 1u;
}

// Both zeros get the same order.
fn orderOf(element: vec2u) -> vec2u {
  return vec2u(0u, select(element.x + 0x80000000u, 0u - element.x, isNegative(element)));
}
