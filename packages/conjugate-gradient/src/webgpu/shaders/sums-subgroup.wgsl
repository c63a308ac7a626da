// Imports sums.

fn subgroupReduce(own: Value) -> Value {
  return subgroupAdd(own);
}
