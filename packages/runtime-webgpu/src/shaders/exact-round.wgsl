// Divides a long integer and rounds it to f32 or f64, to nearest with ties to even. Only its leading 160
// bits matter, and whether anything follows: after two divisions 88 bits are left, more than f64 needs.
// Imports f64, u64.
// Needs RESULT_WORDS.

const WINDOW_WORDS = 5;
var<private> window: array<u32, WINDOW_WORDS>;
var<private> hasMore: bool;

const TO_F64 = RESULT_WORDS == 2u;
const PRECISION = select(24, 53, TO_F64);
const LEAST_PLACE = select(-149, -1074, TO_F64);
const INFINITE_FIELD = select(255, 2047, TO_F64);
const INFINITY_BITS = select(vec2u(0x7f800000u, 0u), F64_INFINITY, TO_F64);
const NAN_BITS = select(vec2u(0x7fc00000u, 0u), F64_NAN, TO_F64);

fn withSign(bits: vec2u, negative: bool) -> vec2u {
  let sign = u32(negative) << 31u;
  return bits | select(vec2u(sign, 0u), vec2u(0u, sign), TO_F64);
}

// Long division, a bit at a time, since WGSL cannot divide 64 bits by 32.
fn divideWindow(divisor: u32) {
  var remainder = 0u;
  for (var word = WINDOW_WORDS - 1; word >= 0; word--) {
    var bits = window[word];
    for (var step = 0; step < 32; step++) {
      let overflows = (remainder >> 31u) == 1u;
      remainder = (remainder << 1u) | (bits >> 31u);
      let fits = overflows | (remainder >= divisor);
      remainder -= select(0u, divisor, fits);
      bits = (bits << 1u) | u32(fits);
    }
    window[word] = bits;
  }
  hasMore |= remainder != 0u;
}

fn windowWord(word: i32) -> u32 {
  return select(0u, window[min(word, WINDOW_WORDS - 1)], word < WINDOW_WORDS);
}

fn windowBitsFrom(bit: i32) -> u32 {
  return shiftRight64(vec2u(windowWord(bit / 32), windowWord(bit / 32 + 1)), u32(bit % 32)).x;
}

// The bits of window × 2^exponent. The window is not zero.
fn roundWindow(exponent: i32) -> vec2u {
  var length = 0;
  for (var word = 0; word < WINDOW_WORDS; word++) {
    length = select(length, 32 * (word + 1) - i32(countLeadingZeros(window[word])), window[word] != 0u);
  }
  let place = max(exponent + length - PRECISION, LEAST_PLACE);
  let cut = place - exponent;
  let significand = vec2u(windowBitsFrom(cut), windowBitsFrom(cut + 32));

  let reachesHalf = (windowBitsFrom(cut - 1) & 1u) == 1u;
  for (var word = 0; word < WINDOW_WORDS; word++) {
    let bitsBelowHalf = clamp(cut - 1 - 32 * word, 0, 32);
    hasMore |= i32(countTrailingZeros(window[word])) < bitsBelowHalf;
  }
  let roundsUp = reachesHalf & (hasMore | ((significand.x & 1u) == 1u));

  // The leading bit, and any carry out of the rounding, add themselves to the exponent field.
  let field = shiftLeft64(vec2u(u32(min(place - LEAST_PLACE, INFINITE_FIELD)), 0u), u32(PRECISION - 1));
  let bits = add64(add64(field, significand), vec2u(u32(roundsUp), 0u));
  return select(INFINITY_BITS, bits, less64(bits, INFINITY_BITS));
}
