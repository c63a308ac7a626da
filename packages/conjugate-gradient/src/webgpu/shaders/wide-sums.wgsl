// Makes the workgroup's collectives add two sums at once, in f64.
// Imports f64.

alias Value = vec4u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return Value(f64Add(a.xy, b.xy), f64Add(a.zw, b.zw));
}
