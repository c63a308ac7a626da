// For a plan: sets the weights that make a residual's norm, so that b's largest rows hide no others.
// Imports grid, measured, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> scales: array<f32>;
@group(0) @binding(2) var<storage> rowExponents: array<i32>;
@group(0) @binding(3) var<storage, read_write> weights: array<f32>;
@group(0) @binding(9) var<storage> ranks: array<u32>;
// Cleared here, for want of a binding in start.wgsl.
@group(0) @binding(4) var<storage, read_write> largestGuess: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let excess = excessOf(measuredExponents(rank));
  if (grid.group.x == 0u && rank == 0u) {
    largestGuess = 0u;
  }
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    weights[ranks[row]] = ldexp(1.0 / scales[row], max(0, excess - rowExponents[row]) - excess / 2);
  }
}
