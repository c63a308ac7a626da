// No aggregation: every element takes its own turn at a cell.
// Imports walk.

// The next place in a bucket, for an invocation that wants one.
fn reserve(bucket: i32, wants: bool) -> i32 {
  if (wants) {
    return atomicAdd(&cells[bucket], 1);
  }
  return 0;
}

fn raise(bucket: i32, value: i32) {
  atomicMax(&cells[bucket], value);
}
