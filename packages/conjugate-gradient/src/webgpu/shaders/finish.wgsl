// A plan's last kernel: undoes the scaling, and says how the iteration stands.

@group(0) @binding(1) var<storage> scaledX: array<f32>;
@group(0) @binding(2) var<storage> scales: array<f32>;
@group(0) @binding(3) var<storage> scalars: Scalars;
@group(0) @binding(4) var<storage, read_write> x: array<f32>;
@group(0) @binding(5) var<storage, read_write> status: vec4u;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < shape.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    x[row] = scaledX[row] * scales[row];
  }
  if (grid.group.x == 0u && rank == 0u) {
    let state = scalars.directed;
    status = vec4u(state.status, state.iterations, bitcast<vec2u>(vec2f(state.square, state.firstSquare)));
  }
}
