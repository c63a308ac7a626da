// Ends direct.wgsl with q = A p and p·q. Each invocation forms the elements of p that its rows need, which spares a
// dispatch, and costs nothing where neighbouring rows have neighbouring columns.
// Imports direct, grid, parameters, sums, workgroup-reduce.
// Needs multiplyRows.

@group(0) @binding(6) var<storage, read_write> q: array<f32>;

var<private> ownCurvature: f32;

fn finishRow(row: u32, product: f32) {
  let direction = source(row);
  p[parameters.rowCount - oldHalf + row] = direction;
  q[row] = product;
  ownCurvature += direction * product;
}

fn formDirection(grid: Grid, rank: u32) {
  multiplyRows(grid, rank);
  let total = workgroupReduce(rank, Value(ownCurvature, 0.0));
  if (rank == 0u) {
    scalars.curvatures[grid.group.x] = total.x;
  }
}
