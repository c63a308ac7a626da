// Prefix scan in rank order with an associative `combine`, for any workgroup and subgroup size.
// Needs combine, fromLaneBelow, fromLastLane, HAS_SUBGROUPS, IDENTITY, lane, subgroupCount, subgroupSlot.
// Needs subgroupWidth, Value, WORKGROUP_SIZE.

struct Scan {
  // All lower ranks combined.
  before: Value,
  total: Value,
}

var<workgroup> subgroupPrefixes: array<Value, WORKGROUP_SIZE>;

// Every lane of a subgroup calls this, and gets the lanes up to its own combined.
fn subgroupInclusiveScan(own: Value) -> Value {
  var prefix = own;
  for (var delta = 1u; delta < subgroupWidth; delta *= 2u) {
    prefix = combine(fromLaneBelow(prefix, delta), prefix);
  }
  return prefix;
}

// These two scan the subgroups' totals in place. No barrier depends on the subgroups' size.
fn scanByFirstSubgroup(count: u32) {
  if (subgroupSlot == 0u) {
    var carried = IDENTITY;
    for (var first = 0u; first < count; first += subgroupWidth) {
      let slot = first + lane;
      var own = IDENTITY;
      if (slot < count) {
        own = subgroupPrefixes[slot];
      }
      let prefix = combine(carried, subgroupInclusiveScan(own));
      if (slot < count) {
        subgroupPrefixes[slot] = prefix;
      }
      carried = fromLastLane(prefix);
    }
  }
  workgroupBarrier();
}

fn scanByDoubling(rank: u32) {
  for (var delta = 1u; delta < WORKGROUP_SIZE; delta *= 2u) {
    var prefix = subgroupPrefixes[rank];
    if (rank >= delta) {
      prefix = combine(subgroupPrefixes[rank - delta], prefix);
    }
    workgroupBarrier();
    subgroupPrefixes[rank] = prefix;
    workgroupBarrier();
  }
}

// Every invocation calls this, in uniform control flow, and gets its own result.
fn workgroupScan(rank: u32, own: Value) -> Scan {
  let count = subgroupCount();
  let inclusive = subgroupInclusiveScan(own);
  var before = fromLaneBelow(inclusive, 1u);
  if (lane == subgroupWidth - 1u) {
    subgroupPrefixes[subgroupSlot] = inclusive;
  }
  workgroupBarrier();

  if (HAS_SUBGROUPS) {
    scanByFirstSubgroup(count);
  } else {
    scanByDoubling(rank);
  }

  if (subgroupSlot > 0u) {
    before = combine(subgroupPrefixes[subgroupSlot - 1u], before);
  }
  return Scan(before, subgroupPrefixes[count - 1u]);
}
