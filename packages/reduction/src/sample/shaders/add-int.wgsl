// Ints are summed in 64 bits: the CUDA sample's 32 wrap from 16,840,976 elements on.
// Imports u64.

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return add64(a, b);
}
