// Each matrix-*.wgsl multiplies by the vector that source(column) gives, and calls finishRow(row, product) once
// for each row. This one stores no indices: neighbouring rows read neighbouring columns.
// Imports grid, parameters.
// Needs DIAGONALS, finishRow, plus, Scalar, SLICE_HEIGHT, source, times, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage> offsets: array<i32>;
@group(0) @binding(3) var<storage> values: array<Scalar>;

// DIAGONALS of them are loaded at once: all, or one.
fn multiplyRows(grid: Grid, rank: u32) {
  let width = select(DIAGONALS, arrayLength(&offsets), DIAGONALS == 1u);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let start = (row - row % SLICE_HEIGHT) * width + row % SLICE_HEIGHT;
    var product = Scalar();
    for (var first = 0u; first < width; first += DIAGONALS) {
      for (var step = 0u; step < DIAGONALS; step++) { // unrolled
        // Where a diagonal leaves the matrix, its values are zeros.
        let column = clamp(i32(row) + offsets[first + step], 0, i32(parameters.columnCount) - 1);
        product = plus(product, times(values[start + (first + step) * SLICE_HEIGHT], source(u32(column))));
      }
    }
    finishRow(row, product);
  }
}
