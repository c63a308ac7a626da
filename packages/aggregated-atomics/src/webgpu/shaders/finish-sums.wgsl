// Carries a bucket's limbs into one integer. A mean divides that, and a float is rounded once.
// Imports exact-round, sum-layout, u64.
// Needs DIVIDES, IS_FLOAT, LEAST_EXPONENT, LIMBS, RESULT_WORDS.

struct Parameters {
  length: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> totals: array<u32>;
@group(0) @binding(2) var<storage, read_write> result: array<u32>;
@group(0) @binding(3) var<storage, read_write> counts: array<u32>;

var<private> digits: array<u32, LIMBS>;

// Leaves the sum, or its negative, in two's complement.
fn carry(bucket: u32, negates: bool) {
  var rest = vec2u();
  for (var limb = 0u; limb < LIMBS; limb++) {
    let own = signExtend64(i32(totals[bucket * WORDS + limb]));
    let sum = select(add64(rest, own), subtract64(rest, own), negates);
    digits[limb] = sum.x;
    rest = signExtend64(i32(sum.y));
  }
}

fn rounded(bucket: u32, count: u32) -> vec2u {
  let special = totals[bucket * WORDS + SPECIAL];
  if (special != 0u || (DIVIDES && count == 0u)) {
    return select(withSign(INFINITY_BITS, special == 2u), NAN_BITS, special % 3u == 0u);
  }
  let negative = i32(digits[LIMBS - 1u]) < 0;
  carry(bucket, negative);
  var top = i32(LIMBS) - 1;
  while (top > 0 && digits[top] == 0u) {
    top--;
  }
  if (digits[top] == 0u) {
    return vec2u();
  }
  let first = top + 1 - WINDOW_WORDS;
  hasMore = false;
  for (var word = min(first, 0); word <= top; word++) {
    let digit = select(0u, digits[max(word, 0)], word >= 0);
    hasMore |= word < first && digit != 0u;
    window[max(word - first, 0)] = digit;
  }
  if (DIVIDES) {
    divideWindow(count);
  }
  return withSign(roundWindow(32 * first + i32(baseOf(bucket)) + LEAST_EXPONENT), negative);
}

fn visit(bucket: u32) {
  let count = totals[bucket * WORDS + COUNT];
  counts[bucket] = count;
  carry(bucket, false);
  if (IS_FLOAT || DIVIDES) {
    let bits = rounded(bucket, count);
    digits[0] = bits.x;
    digits[1] = bits.y;
  }
  for (var word = 0u; word < RESULT_WORDS; word++) {
    result[bucket * RESULT_WORDS + word] = digits[word];
  }
}
