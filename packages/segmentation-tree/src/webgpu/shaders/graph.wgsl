// A graph as edges. A weight is an unsigned integer of the same order, with its high word first if it has two.
// Needs IS_FLOAT, IS_SIGNED, WEIGHT_WORDS.

@group(0) @binding(6) var<storage> weights: array<u32>;
@group(0) @binding(7) var<storage> firstEnds: array<u32>;
@group(0) @binding(8) var<storage> secondEnds: array<u32>;

const SIGN = 0x80000000u;

fn endsOf(edge: u32) -> vec2u {
  return vec2u(firstEnds[edge], secondEnds[edge]);
}

fn bitsOf(edge: u32) -> vec2u {
  let last = (edge + 1u) * WEIGHT_WORDS - 1u;
  return vec2u(weights[last], select(0u, weights[edge * WEIGHT_WORDS], WEIGHT_WORDS == 2u));
}

fn isNaN(edge: u32) -> bool {
  let bits = bitsOf(edge);
  return IS_FLOAT && ((bits.x & ~SIGN) | u32(bits.y != 0u)) > select(0x7f800000u, 0x7ff00000u, WEIGHT_WORDS == 2u);
}

fn weightOf(edge: u32, ends: vec2u) -> vec2u {
  let bits = bitsOf(edge);
  if (!IS_FLOAT) {
    return vec2u(bits.x ^ select(0u, SIGN, IS_SIGNED), 0u);
  }
  // −0 is not negative.
  let isNegative = (bits.x | u32(bits.y != 0u)) > SIGN;
  return select(vec2u(bits.x | SIGN, bits.y), ~bits, isNegative);
}
