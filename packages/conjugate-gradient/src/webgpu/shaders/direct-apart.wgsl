// Ends direct.wgsl for scattered columns, where gathering both z and the old p would double the product's traffic.
// It stores p for curvature.wgsl, and sums the pieces of long rows here, where they need no dispatch of their own.
// Imports direct, grid, matrix-pieces, parameters.
// Needs WORKGROUP_SIZE.

fn formDirection(grid: Grid, rank: u32) {
  sumPieces(grid, rank);
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    p[parameters.rowCount - oldHalf + row] = source(row);
  }
}
