// y = uFactor × u + vFactor × v + productFactor × (A x), in f64.
// Imports f64, grid, parameters, scalar-f64.
// Needs Invocation, joinWorkgroup, multiplyRows, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> x: array<Scalar>;
@group(0) @binding(5) var<storage> u: array<Scalar>;
@group(0) @binding(6) var<storage> v: array<Scalar>;
@group(0) @binding(7) var<storage, read_write> y: array<Scalar>;

fn source(column: u32) -> Scalar {
  return x[column];
}

fn finishRow(row: u32, product: Scalar) {
  let factors = vec3f(parameters.productFactor, parameters.uFactor, parameters.vFactor);
  var result = Scalar();
  // A loop, so that the arithmetic is compiled once.
  for (var part = 0u; part < 3u; part++) {
    if (factors[part] == 0.0) {
      continue;
    }
    var term = product;
    if (part == 1u) {
      term = u[row];
    } else if (part == 2u) {
      term = v[row];
    }
    result = plus(result, times(f64FromF32Bits(bitcast<u32>(factors[part])), term));
  }
  y[row] = result;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  multiplyRows(grid, joinWorkgroup(invocation));
}
