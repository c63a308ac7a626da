// For total-ranges.wgsl: the greatest order in each range.
// Imports sort-order.
// Needs Element, fromWords, isAtMost.

@group(0) @binding(2) var<storage> values: array<Element>;

alias Value = Element;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return select(a, b, isAtMost(a, b));
}

fn valueAt(index: u32) -> Value {
  return fromWords(sortOrderOf(values[index]));
}
