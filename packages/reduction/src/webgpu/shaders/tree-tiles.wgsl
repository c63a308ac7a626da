// First dispatch of a tree reduction: each workgroup reduces its share of a chunk to one partial result.
// Imports parameters, walk, workgroup-reduce.
// Needs Invocation, joinWorkgroup, reduceShare, Value, WORKGROUP_SIZE.

@group(0) @binding(5) var<storage, read_write> partials: array<Value>;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let rank = joinWorkgroup(invocation);
  let total = workgroupReduce(rank, reduceShare(Share(group.x, groups.x, rank)));
  if (rank == 0u) {
    partials[parameters.firstPartial + group.x] = total;
  }
}
