// float-sum.wgsl's `combine` over a whole subgroup at once. Five rounds of shuffles would take 0.7 µs longer.
// Imports float-sum.

fn subgroupReduce(own: Value) -> Value {
  return Value(bitcast<vec3u>(subgroupAdd(bitcast<vec3f>(own.xyz))), subgroupOr(own.w));
}
