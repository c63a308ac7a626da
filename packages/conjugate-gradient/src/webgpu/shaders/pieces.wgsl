// The sums of matrix-pieces.wgsl, for a product with x.
// Imports grid, matrix-pieces.
// Needs Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage> x: array<f32>;

fn source(column: u32) -> f32 {
  return x[column];
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  sumPieces(grid, joinWorkgroup(invocation));
}
