// The names of sum-f32.wgsl in f64, for integer results that f32 could miss by more than a level.
// Imports f64.

alias Number = vec2u;
alias Sum = array<Number, 4>;

fn toSum(quad: vec4f) -> Sum {
  let bits = bitcast<vec4u>(quad);
  return Sum(f64FromF32Bits(bits.x), f64FromF32Bits(bits.y), f64FromF32Bits(bits.z), f64FromF32Bits(bits.w));
}

fn fromSum(sum: Sum) -> vec4f {
  return bitcast<vec4f>(vec4(f64ToF32Bits(sum[0]), f64ToF32Bits(sum[1]), f64ToF32Bits(sum[2]), f64ToF32Bits(sum[3])));
}

fn addTerm(sum: Sum, tap: Number, values: Sum) -> Sum {
  var total = sum;
  for (var lane = 0; lane < 4; lane++) {
    total[lane] = f64Add(sum[lane], f64Multiply(tap, values[lane]));
  }
  return total;
}
