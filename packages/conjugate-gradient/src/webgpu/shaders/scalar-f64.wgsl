// IEEE 754 doubles in integer arithmetic.
// Imports f64.
alias Scalar = vec2u;

fn plus(a: Scalar, b: Scalar) -> Scalar {
  return f64Add(a, b);
}

fn times(a: Scalar, b: Scalar) -> Scalar {
  return f64Multiply(a, b);
}
