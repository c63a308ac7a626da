// Third kernel for new values: scales them into the matrix's storage. A row's duplicates have one place, and are added.
// Imports grid, magnitudes, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> values: array<u32>;
@group(0) @binding(2) var<storage> rowOffsets: array<u32>;
@group(0) @binding(3) var<storage> columns: array<u32>;
@group(0) @binding(4) var<storage> places: array<u32>;
@group(0) @binding(5) var<storage> scales: array<f32>;
@group(0) @binding(6) var<storage> matrixExponent: i32;
@group(0) @binding(7) var<storage, read_write> stored: array<f32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let end = rowOffsets[row + 1u];
    for (var k = rowOffsets[row]; k < end; k++) {
      stored[places[k]] = 0.0;
    }
    for (var k = rowOffsets[row]; k < end; k++) {
      stored[places[k]] += bitcast<f32>(timesPowerOfTwo(values[k], matrixExponent)) * scales[row] * scales[columns[k]];
    }
  }
}
