// Rounds a matrix's values to f32, which spares an upload.
// Imports f64, grid, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> wide: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> narrow: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var i = grid.group.x * WORKGROUP_SIZE + rank; i < parameters.rowCount; i += grid.groups.x * WORKGROUP_SIZE) {
    narrow[i] = f64ToF32Bits(wide[i]);
  }
}
