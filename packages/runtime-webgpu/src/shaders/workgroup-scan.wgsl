// Prefix scan in rank order with an associative `combine`, for any workgroup and subgroup size.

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

// Every invocation calls this, in uniform control flow, and gets its own result.
fn workgroupScan(rank: u32, own: Value) -> Scan {
  let count = subgroupCount();
  let inclusive = subgroupInclusiveScan(own);
  var before = fromLaneBelow(inclusive, 1u);
  if (lane == subgroupWidth - 1u) {
    subgroupPrefixes[subgroupSlot] = inclusive;
  }

  // The first subgroup scans the subgroups' totals if it has a lane for each. Otherwise all do, by doubling.
  let fits = count <= leadingWidth();
  if (fits) {
    if (subgroupSlot == 0u) {
      subgroupPrefixes[rank] = subgroupInclusiveScan(select(IDENTITY, subgroupPrefixes[rank], rank < count));
    }
    workgroupBarrier();
  }
  for (var delta = select(1u, count, fits); delta < count; delta *= 2u) {
    let takesPart = rank >= delta && rank < count;
    var prefix = IDENTITY;
    if (takesPart) {
      prefix = combine(subgroupPrefixes[rank - delta], subgroupPrefixes[rank]);
    }
    workgroupBarrier();
    if (takesPart) {
      subgroupPrefixes[rank] = prefix;
    }
    workgroupBarrier();
  }

  if (subgroupSlot > 0u) {
    before = combine(subgroupPrefixes[subgroupSlot - 1u], before);
  }
  return Scan(before, subgroupPrefixes[count - 1u]);
}
