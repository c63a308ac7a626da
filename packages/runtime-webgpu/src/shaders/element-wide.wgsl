// The names of element-narrow.wgsl for an i64, u64 or f64, as vec2u(low, high).
// Imports f64, u64.
// Needs IS_FLOAT, IS_SIGNED.

alias Element = vec2u;

fn orderOf(element: Element) -> Element {
  let negative = select(0u, u32(i32(element.y) >> 31u), IS_FLOAT);
  return element ^ (vec2(negative) | vec2u(0u, select(0u, F64_SIGN, IS_SIGNED)));
}

fn elementOf(order: Element) -> Element {
  let negative = select(0u, u32(i32(~order.y) >> 31u), IS_FLOAT);
  return order ^ (vec2(negative) | vec2u(0u, select(0u, F64_SIGN, IS_SIGNED)));
}

fn isAtMost(a: Element, b: Element) -> bool {
  return !less64(b, a);
}

fn isWithin(order: Element, range: vec4u) -> bool {
  return isAtMost(range.xy, order) & isAtMost(order, range.zw);
}

fn isNaN(element: Element) -> bool {
  return IS_FLOAT & f64IsNaN(element);
}

// Only of an f64.
fn roughly(element: Element) -> f32 {
  return bitcast<f32>(f64ToF32Bits(element));
}

fn toWords(order: Element) -> vec2u {
  return order;
}

fn fromWords(words: vec2u) -> Element {
  return words;
}
