// A step of the multigrid cycle: y = uFactor × u + vFactor × v + productFactor × (A x). The last also forms y·u.
// The cycle only turns r into z, so running it again after the iteration has stopped changes nothing.
// Imports grid, parameters, scalars, sums, workgroup-reduce.
// Needs Invocation, joinWorkgroup, multiplyRows, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> x: array<f32>;
@group(0) @binding(5) var<storage> u: array<f32>;
@group(0) @binding(6) var<storage> v: array<f32>;
@group(0) @binding(7) var<storage, read_write> y: array<f32>;
@group(0) @binding(8) var<storage, read_write> scalars: Scalars;

var<private> ownDot: f32;

fn source(column: u32) -> f32 {
  return x[column];
}

fn finishRow(row: u32, product: f32) {
  var own = 0.0;
  if (parameters.uFactor != 0.0 || parameters.formsDot != 0u) {
    own = u[row];
  }
  var result = parameters.productFactor * product + parameters.uFactor * own;
  if (parameters.vFactor != 0.0) {
    result += parameters.vFactor * v[row];
  }
  y[row] = result;
  ownDot += result * own;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  multiplyRows(grid, rank);
  if (parameters.formsDot != 0u) {
    let total = workgroupReduce(rank, Value(ownDot, 0.0));
    if (rank == 0u) {
      scalars.rhos[grid.group.x] = total.x;
    }
  }
}
