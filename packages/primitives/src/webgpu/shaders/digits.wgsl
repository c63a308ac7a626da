// What the kernels of one radix pass share. A pass orders the keys by one digit: count, scan, scatter.
// Needs bitsOf, DIGIT_BITS, ITEMS, Key, WORKGROUP_SIZE.

struct Parameters {
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  firstTile: u32,
  firstRange: u32,

  // Of all chunks. A range is the tiles that one workgroup counts.
  rangeCount: u32,
  rangeTiles: u32,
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

// In the table of ranges, which has a row for each digit.
fn cellOfRange(digit: u32, range: u32) -> u32 {
  return digit * parameters.rangeCount + parameters.firstRange + range;
}

// In the table of tiles, which has a row for each tile.
fn cellOfTile(digit: u32, tile: u32) -> u32 {
  return (parameters.firstTile + tile) * parameters.digitCount + digit;
}
