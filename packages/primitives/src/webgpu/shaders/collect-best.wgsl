// The job of `topK`, once the k-th element is known: a scan that counts the elements before it, and those equal to it.
// Imports ranges, searches, sort-order, u64.
// Needs Element, indexOf.

@group(0) @binding(2) var<storage> values: array<Element>;
@group(0) @binding(3) var<storage> searches: array<Search, 1>;
@group(0) @binding(4) var<storage, read_write> best: array<Element>;
@group(0) @binding(5) var<storage, read_write> bestIndices: array<u32>;

alias Value = vec2u;
const IDENTITY = Value();

fn combine(a: Value, b: Value) -> Value {
  return a + b;
}

fn valueAt(index: u32) -> Value {
  let order = sortOrderOf(values[index]);
  return Value(u32(less64(order, searches[0].prefix)), u32(all(order == searches[0].prefix)));
}

fn emit(index: u32, before: Value, own: Value) {
  let ties = searches[0].rank + 1u;
  let place = before.x + min(before.y, ties) - parameters.windowStart;
  if (((own.x == 1u) | ((own.y == 1u) & (before.y < ties))) & (place < parameters.windowLength)) {
    best[place] = values[index];
    bestIndices[place] = indexOf(parameters.firstIndex + index);
  }
}

fn finish(total: Value) {}
