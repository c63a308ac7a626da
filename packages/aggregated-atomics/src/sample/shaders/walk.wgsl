// The CUDA sample's grid-stride loop. Invocations past the end stay in it, since others may need their votes.
// Imports grid.
// Needs Invocation, joinWorkgroup, visit, WORKGROUP_SIZE.

struct Parameters {
  count: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> keys: array<i32>;
// A count or a maximum for each bucket. The filter has one bucket.
@group(0) @binding(2) var<storage, read_write> cells: array<atomic<i32>>;

var<private> rank: u32;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  rank = joinWorkgroup(invocation);
  for (var first = grid.group.x * WORKGROUP_SIZE; first < parameters.count; first += grid.groups.x * WORKGROUP_SIZE) {
    let index = first + rank;
    visit(min(index, parameters.count - 1u), index < parameters.count);
  }
}
