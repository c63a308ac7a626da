// The greatest order so far, which for a minimum is reversed. NaN is above all in both, so it stays once it is met.
// Needs Element, elementOf, fromWords, IS_FLOAT, IS_MINIMUM, IS_WIDE, isAtMost, isNaN, orderOf.

alias Value = Element;
const IDENTITY = Value();
// The order of −∞, and that of +∞ reversed. The orders below it are those of NaN.
const LEAST_FLOAT = vec2u(0xffffffffu, select(0x007fffffu, 0x000fffffu, IS_WIDE));

fn combine(a: Value, b: Value) -> Value {
  return select(a, b, isAtMost(a, b));
}

fn toValue(element: Element) -> Value {
  let order = orderOf(element);
  return select(select(order, ~order, IS_MINIMUM), ~Value(), isNaN(element));
}

fn toElement(value: Value) -> Element {
  let order = select(value, combine(value, fromWords(LEAST_FLOAT)), IS_FLOAT);
  return elementOf(select(order, ~order, IS_MINIMUM));
}
