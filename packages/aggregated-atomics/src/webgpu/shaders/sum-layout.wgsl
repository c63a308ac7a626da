// A bucket's sum is a fixed-point number in LIMBS signed words, so the order of additions cannot matter. It holds every
// bit of an integer or an f32. Of f64 it holds GUARD_BITS more than the bucket's largest element has.
// Needs IS_FLOAT, IS_WIDE, LIMBS.

// After the limbs: the elements, and bit 0 for +∞, bit 1 for −∞, and both for NaN.
const COUNT = LIMBS;
const SPECIAL = LIMBS + 1u;
const WORDS = LIMBS + 2u;
const GUARD_BITS = 106u;

// For f64: the highest position in each bucket.
@group(0) @binding(5) var<storage> tops: array<u32>;

// The position of the first limb's lowest bit.
fn baseOf(bucket: u32) -> u32 {
  if (IS_FLOAT && IS_WIDE) {
    return max(tops[bucket], GUARD_BITS) - GUARD_BITS;
  }
  return 0u;
}
