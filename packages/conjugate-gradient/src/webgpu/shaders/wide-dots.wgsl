// u·v and the square of u's weighted norm, in f64, as one part from each workgroup.
// Imports f64, grid, parameters, wide-sums, workgroup-reduce.
// Needs Invocation, joinWorkgroup, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> u: array<vec2u>;
@group(0) @binding(2) var<storage> v: array<vec2u>;
@group(0) @binding(3) var<storage> weights: array<vec2u>;
@group(0) @binding(4) var<storage, read_write> parts: array<Value>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  var own = IDENTITY;
  for (var row = grid.group.x * WORKGROUP_SIZE + rank; row < parameters.rowCount; row += grid.groups.x * WORKGROUP_SIZE) {
    let weighted = f64Multiply(u[row], weights[row]);
    own = combine(own, Value(f64Multiply(u[row], v[row]), f64Multiply(weighted, weighted)));
  }
  let total = workgroupReduce(rank, own);
  if (rank == 0u) {
    parts[grid.group.x] = total;
  }
}
