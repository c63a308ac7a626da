// Part 2: each index goes to its key's bucket, in any order.
// Imports walk.
// Needs reserve.

@group(0) @binding(3) var<storage, read_write> indices: array<u32>;
@group(0) @binding(4) var<storage> counts: array<i32>;

fn visit(index: u32, isInside: bool) {
  let key = keys[index];
  var place = reserve(key, isInside);
  for (var lower = 0; lower < key; lower++) {
    place += counts[lower];
  }
  if (isInside) {
    indices[place] = index;
  }
}
