// The bits of the largest magnitudes in A x0 and in b, as one part from each workgroup. NaN counts as the largest.
// Imports grid, magnitudes, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> q: array<u32>;
@group(0) @binding(2) var<storage> r: array<u32>;
@group(0) @binding(3) var<storage, read_write> parts: array<vec2u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  var own = vec2u();
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    own = max(own, vec2u(q[row], r[row]) & vec2u(0x7fffffffu));
  }
  let largest = workgroupLargest(own);
  if (rank == 0u) {
    parts[grid.group.x] = largest;
  }
}
