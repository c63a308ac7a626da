// Reduction within a subgroup, by shuffles, for any `combine`.
// Needs combine, fromLaneAbove, subgroupWidth, Value.

// Every lane of a subgroup calls this. Lane 0 gets the result.
fn subgroupReduce(own: Value) -> Value {
  var total = own;
  for (var delta = 1u; delta < subgroupWidth; delta *= 2u) {
    total = combine(total, fromLaneAbove(total, delta));
  }
  return total;
}
