// Last dispatch of a tree reduction: reduces the partial results.
// Imports finish, parameters, workgroup-reduce.
// Needs combine, IDENTITY, Invocation, joinWorkgroup, resultOf, Value, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage> partials: array<Value>;

fn partialAt(slot: u32) -> Value {
  return select(IDENTITY, partials[min(slot, parameters.partialCount - 1u)], slot < parameters.partialCount);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation) {
  let rank = joinWorkgroup(invocation);
  var own = IDENTITY;
  // Four loads in flight: this dispatch is all latency.
  for (var slot = rank; slot < parameters.partialCount; slot += 4u * WORKGROUP_SIZE) {
    let lower = combine(partialAt(slot), partialAt(slot + WORKGROUP_SIZE));
    let upper = combine(partialAt(slot + 2u * WORKGROUP_SIZE), partialAt(slot + 3u * WORKGROUP_SIZE));
    own = combine(own, combine(lower, upper));
  }
  let total = workgroupReduce(rank, own);
  if (rank == 0u) {
    storeResult(resultOf(total, 0u));
  }
}
