// Second kernel of a correction: r = b − A total, in f64 and then rounded. The search direction is kept.
// Imports f64, grid, residual-sums, scalar-f64, scalars.
// Needs Invocation, joinWorkgroup, multiplyRows, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> total: array<Scalar>;
@group(0) @binding(5) var<storage> b: array<Scalar>;

var<workgroup> status: u32;

fn source(column: u32) -> Scalar {
  return total[column];
}

fn finishRow(row: u32, product: Scalar) {
  let residual = plus(b[row], product ^ vec2u(0u, F64_SIGN));
  setResidual(row, bitcast<f32>(f64ToF32Bits(residual)), scalars.goal);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  if (rank == 0u) {
    status = scalars.directed.status;
  }
  if (workgroupUniformLoad(&status) != NEEDS_CORRECTION) {
    return;
  }

  multiplyRows(grid, rank);
  storeSums(grid, rank);
  if (grid.group.x == 0u && rank == 0u) {
    scalars.updated = scalars.directed;
    scalars.updated.status = FRESH;
  }
}
