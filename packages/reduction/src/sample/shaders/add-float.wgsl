// Floats are summed in f32, as in the CUDA sample.

alias Value = f32;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return a + b;
}
