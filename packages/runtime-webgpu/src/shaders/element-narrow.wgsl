// An i32, u32 or f32 as its bits, and its order: a u32 that compares as the element does. No float operation decides anything:
// WGSL's may flush subnormals and assume that NaN never occurs.
// Needs IS_FLOAT, IS_SIGNED.

alias Element = u32;
const SIGN = 0x80000000u;

fn orderOf(element: Element) -> Element {
  let negative = select(0u, u32(i32(element) >> 31u), IS_FLOAT);
  return element ^ (negative | select(0u, SIGN, IS_SIGNED));
}

fn elementOf(order: Element) -> Element {
  let negative = select(0u, u32(i32(~order) >> 31u), IS_FLOAT);
  return order ^ (negative | select(0u, SIGN, IS_SIGNED));
}

fn isAtMost(a: Element, b: Element) -> bool {
  return a <= b;
}

// `range` is the least and the greatest order, in two words each.
fn isWithin(order: Element, range: vec4u) -> bool {
  return (range.x <= order) & (order <= range.z);
}

fn isNaN(element: Element) -> bool {
  return IS_FLOAT & ((element & ~SIGN) > 0x7f800000u);
}

fn roughly(element: Element) -> f32 {
  return select(select(f32(element), f32(i32(element)), IS_SIGNED), bitcast<f32>(element), IS_FLOAT);
}

// The most significant word is y.
fn toWords(order: Element) -> vec2u {
  return vec2u(0u, order);
}

fn fromWords(words: vec2u) -> Element {
  return words.y;
}
