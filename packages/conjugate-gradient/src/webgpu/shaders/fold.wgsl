// First kernel of a correction: moves what f32 has gathered into the f64 total. Both kernels wait until one is due.
// Imports f64, grid, parameters, scalars.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage, read_write> x: array<u32>;
@group(0) @binding(2) var<storage, read_write> total: array<vec2u>;
@group(0) @binding(3) var<storage> scalars: Scalars;
// Of the totals before this one, that with the least residual.
@group(0) @binding(4) var<storage, read_write> best: array<vec2u>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  if (scalars.directed.status != NEEDS_CORRECTION) {
    return;
  }
  let isBest = scalars.directed.freshSquare <= scalars.directed.bestSquare;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    if (isBest) {
      best[row] = total[row];
    }
    total[row] = f64Add(total[row], f64FromF32Bits(x[row]));
    x[row] = 0u;
  }
}
