// A plan's first kernel: x = 0 and r = S b.

@group(0) @binding(1) var<storage> b: array<f32>;
@group(0) @binding(2) var<storage> scales: array<f32>;
@group(0) @binding(3) var<storage, read_write> x: array<f32>;
@group(0) @binding(4) var<storage, read_write> p: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < shape.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    x[row] = 0.0;
    p[row] = 0.0;
    setResidual(row, b[row] * scales[row], 1.0);
  }
  storeSums(grid, rank);
  if (grid.group.x == 0u && rank == 0u) {
    scalars.updated = State();
    scalars.updated.status = FRESH;
  }
}
