// y = A x.
// Imports grid.
// Needs Invocation, joinWorkgroup, multiplyRows, Scalar, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> x: array<Scalar>;
@group(0) @binding(5) var<storage, read_write> y: array<Scalar>;

fn source(column: u32) -> Scalar {
  return x[column];
}

fn finishRow(row: u32, product: Scalar) {
  y[row] = product;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  multiplyRows(grid, joinWorkgroup(invocation));
}
