// float-sum.wgsl's `combine` over a whole subgroup at once. Five rounds of shuffles would take 0.7 µs longer.
// Imports float-sum.
fn subgroupReduce(own: Value) -> Value {
  let position = subgroupMax(own.y);
  let sum = subgroupAdd(bitcast<f32>(own.x) * powerOfTwo(i32(own.y - position)));
  return Value(bitcast<u32>(sum), position, subgroupOr(own.z));
}
