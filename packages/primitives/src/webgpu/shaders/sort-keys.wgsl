// Keys of any element type, for digits.wgsl. They move as they are, and each pass works out their order anew.
// Imports sort-order, u64.
// Needs Element, IS_WIDE.

alias Key = Element;

fn keptKey(key: Key) -> Key {
  return key;
}

fn bitsOf(key: Key, shift: u32) -> u32 {
  let order = sortOrderOf(key);
  return select(order.y >> shift, shiftRight64(order, shift).x, IS_WIDE);
}

fn isBadKey(key: Key) -> bool {
  return false;
}

fn reportBadKey(index: u32) {}
