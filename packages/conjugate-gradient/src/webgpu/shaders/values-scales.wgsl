// Second kernel for new values: all that the host works out from the diagonal when it makes a plan.
// Imports grid, measured, parameters, scalars.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> roots: array<f32>;
// Ones for Jacobi. Otherwise the scales stay in proportion to these, which multigrid's levels were built with.
@group(0) @binding(2) var<storage> firstScales: array<f32>;
@group(0) @binding(3) var<storage, read_write> scales: array<f32>;
@group(0) @binding(4) var<storage, read_write> rowExponents: array<u32>;
@group(0) @binding(6) var<storage, read_write> matrixExponent: i32;
@group(0) @binding(7) var<storage, read_write> scalars: Scalars;

override IS_JACOBI: bool;

// As a plan allows the diagonal to span.
const MOST_EXPONENT = 120.0;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let bits = largestParts(rank);
  let extremes = select(vec2f(1.0), bitcast<vec2f>(vec2u(bits.x, ~bits.y)), bits.y > 0u);
  let exponents = frexp(extremes).exp;
  // Centres the scales on 1.
  let exponent = select(exponents.x, (exponents.x + exponents.y) / 2, IS_JACOBI);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let root = max(roots[row], extremes.y);
    scales[row] = firstScales[row] / ldexp(select(extremes.x, root, IS_JACOBI), -exponent);
    rowExponents[row] = u32(clamp(2.0 * (log2(root) - log2(extremes.y)), 0.0, MOST_EXPONENT));
  }
  if (grid.group.x == 0u && rank == 0u) {
    matrixExponent = -2 * exponent;
    scalars.goal.weightScale = 1.0;
    scalars.goal.isWeighted = 1u;
  }
}
