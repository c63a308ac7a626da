// A plan's start: x = 0 and r = S b, over a power of two.
// Imports grid, magnitudes, measured, parameters, residual-sums, scalars, sums.
// Needs Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> b: array<u32>;
@group(0) @binding(2) var<storage> scales: array<f32>;
@group(0) @binding(3) var<storage, read_write> x: array<f32>;
@group(0) @binding(4) var<storage, read_write> p: array<f32>;
@group(0) @binding(9) var<storage> ranks: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  let exponents = measuredExponents(rank);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    x[row] = 0.0;
    p[row] = 0.0;
    let residual = bitcast<f32>(timesPowerOfTwo(b[row], -unitOf(exponents))) * scales[row];
    r[ranks[row]] = residual;
    // Later residuals are held to b's plain norm, whatever weigh.wgsl adds to theirs.
    let plain = bitcast<f32>(timesPowerOfTwo(b[row], -exponents.x));
    ownSums += Value(residual * residual, plain * plain);
  }
  storeSums(grid, rank);
  if (grid.group.x == 0u && rank == 0u) {
    scalars.updated = State();
    scalars.updated.status = FRESH;
  }
}
