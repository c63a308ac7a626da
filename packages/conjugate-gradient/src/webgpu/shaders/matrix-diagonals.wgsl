// Each matrix-*.wgsl multiplies by the vector that source(column) gives, and calls finishRow(row, product) once
// for each row. This one stores no indices: neighbouring rows read neighbouring columns.
// Imports grid, parameters.
// Needs DIAGONALS, finishRow, SLICE_HEIGHT, source, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage> offsets: array<i32>;
@group(0) @binding(3) var<storage> values: array<f32>;

fn multiplyRows(grid: Grid, rank: u32) {
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let first = (row - row % SLICE_HEIGHT) * DIAGONALS + row % SLICE_HEIGHT;
    var product = 0.0;
    for (var diagonal = 0u; diagonal < DIAGONALS; diagonal++) { // unrolled
      // Where a diagonal leaves the matrix, its values are zeros.
      let column = clamp(i32(row) + offsets[diagonal], 0, i32(parameters.columnCount) - 1);
      product += values[first + diagonal * SLICE_HEIGHT] * source(u32(column));
    }
    finishRow(row, product);
  }
}
