// The names of number-integer.wgsl for f64, as vec2u(low, high).
// Imports f64, u64.

const IS_FLOAT = true;
const LEAST_EXPONENT = -1074;

fn isNaN(element: vec2u) -> bool {
  return f64IsNaN(element);
}

fn isFinite(element: vec2u) -> bool {
  return f64IsFinite(element);
}

fn isNegative(element: vec2u) -> bool {
  return i32(element.y) < 0;
}

fn significandOf(element: vec2u) -> vec2u {
  return f64Significand(element);
}

fn positionOf(element: vec2u) -> u32 {
  return f64Position(element);
}

// Both zeros get the same order.
fn orderOf(element: vec2u) -> vec2u {
  return select(element + vec2u(0u, F64_SIGN), subtract64(vec2u(), element), isNegative(element));
}
