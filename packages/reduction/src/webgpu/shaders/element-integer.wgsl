// How the kernels see an i32 or u32. Every element type is a vec2u here; 32-bit types use x alone.
// A finite element is ±significandOf × 2^(positionOf + LEAST_EXPONENT).
// Needs IS_SIGNED.

const IS_FLOAT = false;
const IS_WIDE = false;
const LEAST_EXPONENT = 0;

fn isNaN(element: vec2u) -> bool {
  return false;
}

fn isFinite(element: vec2u) -> bool {
  return true;
}

fn isNegative(element: vec2u) -> bool {
  return IS_SIGNED & (i32(element.x) < 0);
}

fn significandOf(element: vec2u) -> vec2u {
  return vec2u(select(element.x, 0u - element.x, isNegative(element)), 0u);
}

fn positionOf(element: vec2u) -> u32 {
  return 0u;
}

// An unsigned number, in y, that sorts as the elements do.
fn orderOf(element: vec2u) -> vec2u {
  return vec2u(0u, element.x ^ select(0u, 0x80000000u, IS_SIGNED));
}
