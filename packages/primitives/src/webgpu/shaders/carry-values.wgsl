// A value of one or two words moves with its key.
// Imports digits, scatter.
// Needs HAS_WIDE_VALUES, ITEMS, Payload, payloadOf, WORKGROUP_SIZE.

@group(0) @binding(4) var<storage, read_write> sortedValues: array<Payload>;
@group(0) @binding(6) var<storage> values: array<Payload>;

fn loadValues(tile: u32, rank: u32) -> Words {
  var own: Words;
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    own[item] = vec2u(values[min(tile * TILE + rank + item * WORKGROUP_SIZE, parameters.count - 1u)]);
  }
  return own;
}

fn carryValues(tile: u32, rank: u32, own: ptr<function, Words>) {
  if (HAS_WIDE_VALUES) {
    reorder(rank, own, 0u);
  }
  reorder(rank, own, 1u);
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let destination = destinationOf(tile, rank, item);
    if (destination < parameters.windowLength) {
      sortedValues[destination] = payloadOf((*own)[item]);
    }
  }
}
