// Doubles are summed with IEEE 754's own rounding, in integer arithmetic.
// Imports f64.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return f64Add(a, b);
}
