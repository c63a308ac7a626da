// The largest exponents of a vector, and of the vector over the diagonal, as one part from each workgroup.
// Imports grid, magnitudes, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> vector: array<u32>;
@group(0) @binding(2) var<storage, read_write> parts: array<vec2u>;
// Of each diagonal entry over the least.
@group(0) @binding(3) var<storage> rowExponents: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  var own = vec2u();
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let magnitude = vector[row] & 0x7fffffffu;
    // Within 23 of the true one for a subnormal.
    let exponents = vec2u((magnitude >> 23u) + (EXPONENT_BIAS - 127u)) - vec2u(0u, rowExponents[row]);
    own = max(own, select(vec2u(), exponents, magnitude > 0u));
  }
  let largest = workgroupLargest(own);
  if (rank == 0u) {
    parts[grid.group.x] = largest;
  }
}
