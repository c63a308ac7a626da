// An integer as a number, for the kernels that add exactly. Every element is a vec2u here; 32-bit types use x alone.
// A finite element is ±significandOf × 2^(positionOf + LEAST_EXPONENT).
// Imports u64.
// Needs IS_SIGNED, IS_WIDE.

const IS_FLOAT = false;
const LEAST_EXPONENT = 0;

fn isNaN(element: vec2u) -> bool {
  return false;
}

fn isFinite(element: vec2u) -> bool {
  return true;
}

fn widened(element: vec2u) -> vec2u {
  return select(element, signExtend64(i32(element.x)), IS_SIGNED & !IS_WIDE);
}

fn isNegative(element: vec2u) -> bool {
  return IS_SIGNED & (i32(widened(element).y) < 0);
}

fn significandOf(element: vec2u) -> vec2u {
  let magnitude = select(element, subtract64(vec2u(), element), isNegative(element));
  return vec2u(magnitude.x, select(0u, magnitude.y, IS_WIDE));
}

fn positionOf(element: vec2u) -> u32 {
  return 0u;
}

// An unsigned number that sorts as the elements do. 32-bit types use y alone.
fn orderOf(element: vec2u) -> vec2u {
  return select(element.yx, element, IS_WIDE) ^ vec2u(0u, select(0u, 0x80000000u, IS_SIGNED));
}
