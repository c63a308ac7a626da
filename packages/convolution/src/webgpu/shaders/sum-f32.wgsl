// The arithmetic of the separate passes: a Sum is four Numbers.

alias Number = f32;
alias Sum = vec4f;

fn toSum(quad: vec4f) -> Sum {
  return quad;
}

fn fromSum(sum: Sum) -> vec4f {
  return sum;
}

fn addTerm(sum: Sum, tap: Number, values: Sum) -> Sum {
  return sum + tap * values;
}
