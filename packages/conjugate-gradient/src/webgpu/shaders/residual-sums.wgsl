// For the kernels that write r.
// Imports grid, scalars, sums, workgroup-reduce.

@group(0) @binding(6) var<storage, read_write> r: array<f32>;
@group(0) @binding(7) var<storage> weights: array<f32>;
@group(0) @binding(8) var<storage, read_write> scalars: Scalars;

override IS_WEIGHTED: bool;

var<private> ownSums: Value;

fn setResidual(row: u32, value: f32, weightScale: f32) {
  r[row] = value;
  var weighted = value * weightScale;
  if (IS_WEIGHTED) {
    weighted = value * (weights[row] * weightScale);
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
