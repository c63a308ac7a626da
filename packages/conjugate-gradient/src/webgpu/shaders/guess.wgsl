// A plan's start from x0, after start.wgsl: scales it as finish.wgsl would scale it back.
// Imports grid, magnitudes, measured, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> x0: array<u32>;
@group(0) @binding(2) var<storage> scales: array<f32>;
@group(0) @binding(3) var<storage> matrixExponent: i32;
@group(0) @binding(4) var<storage, read_write> x: array<f32>;
@group(0) @binding(9) var<storage> ranks: array<u32>;
// Its bits, for report.wgsl.
@group(0) @binding(6) var<storage, read_write> largestGuess: atomic<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let exponent = unitOf(measuredExponents(rank)) + matrixExponent;
  var largest = 0u;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    x[ranks[row]] = bitcast<f32>(timesPowerOfTwo(x0[row], -exponent)) / scales[row];
    largest = max(largest, x0[row] & 0x7fffffffu);
  }
  atomicMax(&largestGuess, largest);
}
