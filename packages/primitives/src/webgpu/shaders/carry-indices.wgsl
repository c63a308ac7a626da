// In the first pass of an argsort, a key's value is its index.
// Imports digits, scatter.
// Needs ITEMS.

@group(0) @binding(4) var<storage, read_write> sortedValues: array<u32>;

fn loadValues(tile: u32, rank: u32) -> Words {
  return Words();
}

fn carryValues(tile: u32, rank: u32, own: ptr<function, Words>) {
  for (var item = 0u; item < ITEMS; item++) { // unrolled
    let destination = destinationOf(tile, rank, item);
    if (destination < parameters.windowLength) {
      sortedValues[destination] = parameters.firstIndex + tile * TILE + (sorted[item] & 0xffffu);
    }
  }
}
