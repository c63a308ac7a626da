// Each matrix-*.wgsl multiplies by the vector that source(column) gives, and calls finishRow(row, product) once
// for each row. This one stores no indices: neighbouring rows read neighbouring columns.
// Imports grid, parameters.
// Needs DIAGONALS, finishRow, IS_MIRRORED, plus, Scalar, SLICE_HEIGHT, source, times, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage> offsets: array<i32>;
@group(0) @binding(3) var<storage> values: array<Scalar>;

// Where a stored diagonal leaves the matrix, its values are zeros.
fn storedValue(row: u32, diagonal: u32, width: u32) -> Scalar {
  return values[(row - row % SLICE_HEIGHT) * width + diagonal * SLICE_HEIGHT + row % SLICE_HEIGHT];
}

// A mirrored matrix keeps only the middle diagonal and those above it.
fn valueAt(row: u32, column: i32, diagonal: u32, width: u32) -> Scalar {
  if (!IS_MIRRORED) {
    return storedValue(row, diagonal, width);
  }
  let middle = width / 2u;
  let value = storedValue(min(row, u32(column)), max(diagonal, middle) - min(diagonal, middle), middle + 1u);
  return select(value, Scalar(), column < 0);
}

// DIAGONALS of them are loaded at once: all, or one.
fn multiplyRows(grid: Grid, rank: u32) {
  let width = select(DIAGONALS, arrayLength(&offsets), DIAGONALS == 1u);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    var product = Scalar();
    for (var first = 0u; first < width; first += DIAGONALS) {
      for (var step = 0u; step < DIAGONALS; step++) { // unrolled
        let column = i32(row) + offsets[first + step];
        let element = source(u32(clamp(column, 0, i32(parameters.columnCount) - 1)));
        product = plus(product, times(valueAt(row, column, first + step, width), element));
      }
    }
    finishRow(row, product);
  }
}
