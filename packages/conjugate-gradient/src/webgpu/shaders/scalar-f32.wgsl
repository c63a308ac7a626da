alias Scalar = f32;

fn plus(a: Scalar, b: Scalar) -> Scalar {
  return a + b;
}

fn times(a: Scalar, b: Scalar) -> Scalar {
  return a * b;
}
