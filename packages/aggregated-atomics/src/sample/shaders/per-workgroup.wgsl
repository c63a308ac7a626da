// Aggregation without subgroups: invocations meet in workgroup memory, and one for each bucket takes the turn.
// Imports walk.
// Needs BUCKETS, LOWEST.

var<workgroup> gathered: array<atomic<i32>, BUCKETS>;
var<workgroup> firstPlaces: array<i32, BUCKETS>;

fn reserve(bucket: i32, wants: bool) -> i32 {
  let before = atomicAdd(&gathered[bucket], i32(wants));
  workgroupBarrier();
  if (rank < BUCKETS) {
    firstPlaces[rank] = atomicAdd(&cells[rank], atomicExchange(&gathered[rank], 0));
  }
  workgroupBarrier();
  return firstPlaces[bucket] + before;
}

fn raise(bucket: i32, value: i32) {
  if (rank < BUCKETS) {
    atomicStore(&gathered[rank], LOWEST);
  }
  workgroupBarrier();
  atomicMax(&gathered[bucket], value);
  workgroupBarrier();
  if (rank < BUCKETS) {
    atomicMax(&cells[rank], atomicLoad(&gathered[rank]));
  }
}
