// Sums that wrap.
// Imports u64.
// Needs Element, fromWords, toWords.

alias Value = Element;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return fromWords(add64(toWords(a), toWords(b)));
}

fn toValue(element: Element) -> Value {
  return element;
}

fn toElement(value: Value) -> Element {
  return value;
}
