// Sliced ELL: an invocation for each row, and the entries of a slice's rows side by side.
// Imports grid, parameters.
// Needs finishRow, IN_FLIGHT, plus, Scalar, SLICE_HEIGHT, source, times, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> sliceStarts: array<u32>;
@group(0) @binding(2) var<storage> columns: array<u32>;
@group(0) @binding(3) var<storage> values: array<Scalar>;

fn multiplyRows(grid: Grid, rank: u32) {
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let end = sliceStarts[row / SLICE_HEIGHT + 1u];
    var product = Scalar();
    for (var first = sliceStarts[row / SLICE_HEIGHT] + row % SLICE_HEIGHT; first < end; first += IN_FLIGHT * SLICE_HEIGHT) {
      // Steps past the end load the first entry again, so that no branch stands between the loads.
      for (var step = 0u; step < IN_FLIGHT; step++) { // unrolled
        let isInside = first + step * SLICE_HEIGHT < end;
        let at = select(first, first + step * SLICE_HEIGHT, isInside);
        product = plus(product, select(Scalar(), times(values[at], source(columns[at])), isInside));
      }
    }
    finishRow(row, product);
  }
}
