// Sums in f64, as on the CPU. WGSL's own f32 would also leave NaN and the infinities undefined.
// Imports f64.
// Needs Element, fromWords, IS_WIDE, toWords.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return f64Add(a, b);
}

fn toValue(element: Element) -> Value {
  let words = toWords(element);
  return select(f64FromF32Bits(words.y), words, IS_WIDE);
}

fn toElement(value: Value) -> Element {
  return fromWords(select(vec2u(0u, f64ToF32Bits(value)), value, IS_WIDE));
}
