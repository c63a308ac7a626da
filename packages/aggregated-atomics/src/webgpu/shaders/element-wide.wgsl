// The names of element-narrow.wgsl for an f64, as vec2u(low, high).
// Imports f64, u64.

alias Element = vec2u;

fn orderOf(element: Element) -> Element {
  return element ^ (vec2(u32(i32(element.y) >> 31u)) | vec2u(0u, F64_SIGN));
}

fn elementOf(order: Element) -> Element {
  return order ^ (vec2(u32(i32(~order.y) >> 31u)) | vec2u(0u, F64_SIGN));
}

fn isAtMost(a: Element, b: Element) -> bool {
  return !less64(b, a);
}

fn isWithin(order: Element, range: vec4u) -> bool {
  return isAtMost(range.xy, order) & isAtMost(order, range.zw);
}

fn isNaN(element: Element) -> bool {
  return f64IsNaN(element);
}

fn roughly(element: Element) -> f32 {
  return bitcast<f32>(f64ToF32Bits(element));
}

fn toWords(order: Element) -> vec2u {
  return order;
}

fn fromWords(words: vec2u) -> Element {
  return words;
}
