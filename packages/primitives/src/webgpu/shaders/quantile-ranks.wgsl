// The ranks that quantiles need, as ranksOf in quantiles.ts has them: the two around each fraction.
// Imports f64, u64.

@group(0) @binding(3) var<storage> fractions: array<vec2u>;

fn f64FromWord(word: u32) -> vec2u {
  let shift = countLeadingZeros(word);
  let bits = add64(shiftLeft64(vec2u(word, 0u), 21u + shift), vec2u(0u, (1053u - shift) << 20u));
  return select(bits, vec2u(), word == 0u);
}

fn rankOf(number: u32, count: u32) -> u32 {
  let last = max(count, 1u) - 1u;
  let position = f64Multiply(fractions[number / 2u], f64FromWord(last));
  let below = shiftRight64(f64Significand(position), min(1074u - f64Position(position), 63u)).x;
  return min(below + number % 2u, last);
}
