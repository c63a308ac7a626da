// Makes the workgroup's collectives add two sums at once.

alias Value = vec2f;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return a + b;
}
