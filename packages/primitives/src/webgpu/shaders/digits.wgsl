// What the kernels of one radix pass share. A pass orders the keys by one digit: count, scan, scatter.
// Needs bitsOf, DIGIT_BITS, ITEMS, Key, WORKGROUP_SIZE.

struct Parameters {
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  firstTile: u32,
  // With room for all the elements that were planned, though `count` may be less.
  ownTiles: u32,

  // Of all chunks.
  tileCount: u32,
  // For keys that must lie below a limit.
  keyLimit: u32,
  digitShift: u32,
  digitCount: u32,
  // The part of the output that is bound.
  windowStart: u32,
  windowLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> keys: array<Key>;

const TILE = WORKGROUP_SIZE * ITEMS;
const DIGITS = 1u << DIGIT_BITS;

// Lanes past the end load the last key, so that no branch stands between the loads.
fn load(index: u32) -> Key {
  return keys[min(index, parameters.count - 1u)];
}

fn digitOf(key: Key) -> u32 {
  return bitsOf(key, parameters.digitShift) % DIGITS;
}

// In a table with a row for each digit.
fn cellOf(digit: u32, tile: u32) -> u32 {
  return digit * parameters.tileCount + parameters.firstTile + tile;
}
