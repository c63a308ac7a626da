// For the kernels that write r.
// Imports grid, scalars, sums, workgroup-reduce.

@group(0) @binding(6) var<storage, read_write> r: array<f32>;
@group(0) @binding(7) var<storage> weights: array<f32>;
@group(0) @binding(8) var<storage, read_write> scalars: Scalars;

var<private> ownSums: Value;

fn setResidual(row: u32, value: f32, goal: Goal) {
  r[row] = value;
  var weighted = value * goal.weightScale;
  if (goal.isWeighted != 0u) {
    weighted = value * (weights[row] * goal.weightScale);
  }
  ownSums += Value(value * value, weighted * weighted);
}

// r·r is ρ unless a multigrid cycle follows, whose last step puts r·z in its place.
fn storeSums(grid: Grid, rank: u32) {
  let total = workgroupReduce(rank, ownSums);
  if (rank == 0u) {
    scalars.rhos[grid.group.x] = total.x;
    scalars.squares[grid.group.x] = total.y;
  }
}
