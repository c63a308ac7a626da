// r = b − A x0, once direct.wgsl has noted b's own norm. The rounding errors of a product far above b would stay in x
// unseen by the iteration's residual, so such an x0 is dropped.
// Imports grid, measured, parameters, residual-sums.
// Needs Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> q: array<f32>;
@group(0) @binding(2) var<storage, read_write> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> largestGuess: u32;

// Times 32, when it is added to the bits of an f32.
const MOST_GROWTH = 5u << 23u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  let largest = largestParts(rank);
  let isTaken = largest.y > 0u && largest.x <= largest.y + MOST_GROWTH;
  let goal = scalars.goal;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    x[row] = select(0.0, x[row], isTaken);
    setResidual(row, r[row] - select(0.0, q[row], isTaken), goal);
  }
  storeSums(grid, rank);
  if (grid.group.x == 0u && rank == 0u) {
    scalars.updated.firstSquare = scalars.directed.firstSquare;
    largestGuess = select(0u, largestGuess, isTaken);
  }
}
