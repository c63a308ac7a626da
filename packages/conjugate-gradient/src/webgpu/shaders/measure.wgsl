// The largest magnitude of a vector, as one part from each workgroup.

@group(0) @binding(1) var<storage> vector: array<u32>;
@group(0) @binding(2) var<storage, read_write> parts: array<u32>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  var own = 0u;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < shape.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    own = max(own, vector[row] & 0x7fffffffu);
  }
  let largest = workgroupLargest(own);
  if (rank == 0u) {
    parts[grid.group.x] = largest;
  }
}
