// The job of `scan`.
// Needs combine, Element, IS_INCLUSIVE, toElement, toValue, Value.

@group(0) @binding(2) var<storage> values: array<Element>;
@group(0) @binding(3) var<storage, read_write> result: array<Element>;

fn valueAt(index: u32) -> Value {
  return toValue(values[index]);
}

fn emit(index: u32, before: Value, own: Value) {
  result[index] = toElement(select(before, combine(before, own), IS_INCLUSIVE));
}

fn finish(total: Value) {}
