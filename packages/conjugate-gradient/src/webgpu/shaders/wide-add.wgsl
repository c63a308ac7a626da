// One of the sums of two vectors that wide-decide.wgsl has set the factors of.
// Imports f64, grid, parameters, scalars, wide-scalars.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage, read_write> y: array<vec2u>;
@group(0) @binding(2) var<storage> u: array<vec2u>;
@group(0) @binding(3) var<storage> wide: WideScalars;
@group(0) @binding(4) var<storage> scalars: Scalars;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  if (scalars.directed.status != RUNNING) {
    return;
  }
  let factors = wide.factors[parameters.stage];
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    y[row] = f64Add(f64Multiply(factors.own, y[row]), f64Multiply(factors.other, u[row]));
  }
}
