// First of three kernels that take a plan's matrix values from the caller's buffer: the root of each diagonal entry.
// Its parts are the bits of the largest size, and those of the least root, inverted. A row's size is its root for Jacobi,
// and otherwise the root of its share of Gershgorin's bound, in the first scales.
// Imports grid, magnitudes, parameters.
// Needs WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> values: array<f32>;
@group(0) @binding(2) var<storage> rowOffsets: array<u32>;
@group(0) @binding(3) var<storage> columns: array<u32>;
@group(0) @binding(4) var<storage> firstScales: array<f32>;
@group(0) @binding(5) var<storage, read_write> roots: array<f32>;
@group(0) @binding(6) var<storage, read_write> parts: array<vec2u>;

override IS_JACOBI: bool;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  var own = vec2u();
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    var entry = 0.0;
    var total = 0.0;
    for (var k = rowOffsets[row]; k < rowOffsets[row + 1u]; k++) {
      entry += select(0.0, values[k], columns[k] == row);
      total += abs(values[k]) * parameters.productFactor;
    }
    // Any positive scale keeps the residual true, and the iteration finds what is wrong with such a matrix.
    let isUsable = entry > 0.0 && bitcast<u32>(entry) < 0x7f800000u;
    let root = select(0.0, sqrt(select(1.0, entry, isUsable)), isUsable);
    roots[row] = root;
    let size = select(sqrt(total) * firstScales[row], root, IS_JACOBI);
    own = max(own, select(vec2u(), vec2u(bitcast<u32>(size), ~bitcast<u32>(root)), root > 0.0));
  }
  let largest = workgroupLargest(own);
  if (rank == 0u) {
    parts[grid.group.x] = largest;
  }
}
