// Imports digits, scatter.
// Needs fromWords, IS_WIDE, ITEMS, keptKey, Key, WORKGROUP_SIZE.

@group(0) @binding(5) var<storage, read_write> sortedKeys: array<Key>;

fn carryKeys(tile: u32, rank: u32) {
  var own: Words;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    own[item] = vec2u(keptKey(load(tile * TILE + rank + item * WORKGROUP_SIZE)));
  }
  if (IS_WIDE) {
    reorder(rank, &own, 0u);
  }
  reorder(rank, &own, 1u);
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let destination = destinationOf(tile, rank, item);
    if (destination < parameters.windowLength) {
      sortedKeys[destination] = fromWords(own[item]);
    }
  }
}
