// Keys for the radix sort of @trefoil/primitives. One out of range is reported, and meanwhile counts as the highest.
// Needs parameters.

alias Key = u32;
const IS_WIDE = false;

@group(0) @binding(7) var<storage, read_write> badKey: atomic<u32>;

fn fromWords(words: vec2u) -> Key {
  return words.y;
}

fn keptKey(key: u32) -> u32 {
  return min(key, parameters.keyLimit - 1u);
}

fn bitsOf(key: u32, shift: u32) -> u32 {
  return keptKey(key) >> shift;
}

fn isBadKey(key: u32) -> bool {
  return key >= parameters.keyLimit;
}

fn reportBadKey(index: u32) {
  atomicMin(&badKey, index);
}
