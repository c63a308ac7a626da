// Ideas that one kernel introduces and later ones keep.
// Imports frame.
// Needs combine, fromLaneAbove, IDENTITY, leadingWidth, Value, WORKGROUP_SIZE.

// From kernel 3: two elements, a workgroup apart.
fn loadPair(group: u32, rank: u32) -> Value {
  let first = 2u * group * WORKGROUP_SIZE + rank;
  return combine(load(first), load(first + WORKGROUP_SIZE));
}

// From kernel 6: a pair from every tile that falls to this workgroup.
fn loadStridedPairs(group: u32, rank: u32) -> Value {
  var sum = IDENTITY;
  for (var tile = group; tile * 2u * WORKGROUP_SIZE < parameters.count; tile += parameters.groupCount) {
    sum = combine(sum, loadPair(tile, rank));
  }
  return sum;
}

// From kernel 2: the lower slots add those `stride` above.
fn fold(rank: u32, stride: u32) {
  if (rank < stride) {
    slots[rank] = combine(slots[rank], slots[rank + stride]);
  }
  workgroupBarrier();
}

// How many slots the first subgroup can finish alone. A barrier, and uniform.
fn subgroupShare() -> u32 {
  return 1u << firstLeadingBit(leadingWidth());
}

// From kernel 4: the same folds within a subgroup, through registers and with no barrier.
fn foldByShuffles(rank: u32, share: u32) -> Value {
  var sum = slots[rank];
  for (var stride = share / 2u; stride > 0u; stride /= 2u) {
    sum = combine(sum, fromLaneAbove(sum, stride));
  }
  return sum;
}

// From kernel 5: a fold whose stride is a constant. One too long for the workgroup compiles to nothing.
fn foldAt(rank: u32, stride: u32, share: u32) {
  if (stride < WORKGROUP_SIZE && stride >= share) {
    fold(rank, stride);
  }
}

fn foldUnrolled(rank: u32, share: u32) {
  foldAt(rank, 512u, share);
  foldAt(rank, 256u, share);
  foldAt(rank, 128u, share);
  foldAt(rank, 64u, share);
  foldAt(rank, 32u, share);
  foldAt(rank, 16u, share);
  foldAt(rank, 8u, share);
  foldAt(rank, 4u, share);
  foldAt(rank, 2u, share);
  foldAt(rank, 1u, share);
}
