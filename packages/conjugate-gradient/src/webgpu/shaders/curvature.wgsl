// Follows direct-apart.wgsl: q = A p and p·q.
// Imports grid, parameters, scalars, sums, workgroup-reduce.
// Needs Invocation, joinWorkgroup, multiplyRows, WORKGROUP_SIZE.

@group(0) @binding(5) var<storage> p: array<f32>;
@group(0) @binding(6) var<storage, read_write> q: array<f32>;
@group(0) @binding(8) var<storage, read_write> scalars: Scalars;

var<workgroup> decided: State;
var<private> newHalf: u32;
var<private> ownCurvature: f32;

fn source(column: u32) -> f32 {
  return p[newHalf + column];
}

fn finishRow(row: u32, product: f32) {
  q[row] = product;
  ownCurvature += source(row) * product;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  if (rank == 0u) {
    decided = scalars.directed;
  }
  let state = workgroupUniformLoad(&decided);
  if (state.status != RUNNING) {
    return;
  }

  newHalf = (1u - state.iterations % 2u) * parameters.rowCount;
  multiplyRows(grid, rank);
  let total = workgroupReduce(rank, Value(ownCurvature, 0.0));
  if (rank == 0u) {
    scalars.curvatures[grid.group.x] = total.x;
  }
}
