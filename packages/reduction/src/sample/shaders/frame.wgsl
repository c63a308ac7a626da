// What the ten kernels share. Each defines reduceGroup, which gives rank 0 its workgroup's sum.
// Every invocation stays active to the end, because all must reach each barrier.
// Needs IDENTITY, Invocation, joinWorkgroup, reduceGroup, Stored, Value, widen, WORKGROUP_SIZE.

struct Parameters {
  count: u32,
  groupCount: u32,
  firstOutput: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> input: array<Stored>;
@group(0) @binding(2) var<storage, read_write> output: array<Value>;

// One for each invocation.
var<workgroup> slots: array<Value, WORKGROUP_SIZE>;

// Elements past the end count as zero.
fn load(index: u32) -> Value {
  return select(IDENTITY, widen(input[min(index, parameters.count - 1u)]), index < parameters.count);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, @builtin(workgroup_id) id: vec3u, @builtin(num_workgroups) grid: vec3u) {
  // One dimension holds only 65,535 workgroups, so the grid may have rows, and a few workgroups to spare.
  let group = id.y * grid.x + id.x;
  let rank = joinWorkgroup(invocation);
  let sum = reduceGroup(group, rank);
  if (rank == 0u && group < parameters.groupCount) {
    output[parameters.firstOutput + group] = sum;
  }
}
