// Makes the workgroup's collectives add u32.

alias Value = u32;
const IDENTITY = 0u;

fn combine(a: Value, b: Value) -> Value {
  return a + b;
}
