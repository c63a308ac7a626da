// Floats of 63 bits whose exponent has room for any square of an f64, so that nothing overflows or underflows. An
// operation drops the bits that fall off its end, which is under 2^−60 of its largest operand or of its result.
// Imports exact-round, u64.
// Needs isNegative, LEAST_EXPONENT, positionOf, significandOf.

// ±magnitude × 2^(exponent − BIAS). The leading bit is bit 62, and zero is all zeros.
struct Real {
  magnitude: vec2u,
  exponent: i32,
  sign: u32,
}

const BIAS = 8192;

fn normalized(magnitude: vec2u, exponent: i32, sign: u32) -> Real {
  let zeros = leadingZeros64(magnitude);
  if (zeros == 64u) {
    return Real();
  }
  return Real(shiftRight64(shiftLeft64(magnitude, zeros), 1u), exponent + 1 - i32(zeros), sign);
}

fn realOf(element: vec2u) -> Real {
  return normalized(significandOf(element), i32(positionOf(element)) + LEAST_EXPONENT + BIAS, u32(isNegative(element)));
}

fn realOfCount(count: u32) -> Real {
  return normalized(vec2u(count, 0u), BIAS, 0u);
}

fn negated(a: Real) -> Real {
  return Real(a.magnitude, a.exponent, a.sign ^ 1u);
}

fn plus(a: Real, b: Real) -> Real {
  let swap = (a.exponent < b.exponent) | ((a.exponent == b.exponent) & less64(a.magnitude, b.magnitude));
  let large = select(a.magnitude, b.magnitude, swap);
  let small = shiftRight64(select(b.magnitude, a.magnitude, swap), u32(min(abs(a.exponent - b.exponent), 63)));
  let sum = select(add64(large, small), subtract64(large, small), a.sign != b.sign);
  return normalized(sum, max(a.exponent, b.exponent), select(a.sign, b.sign, swap));
}

fn times(a: Real, b: Real) -> Real {
  return normalized(multiplyWide64(a.magnitude, b.magnitude).zw, a.exponent + b.exponent + 64 - BIAS, a.sign ^ b.sign);
}

// The bits of a ÷ first ÷ second, rounded once.
fn roundedQuotient(a: Real, first: u32, second: u32) -> vec2u {
  if (a.exponent == 0) {
    return vec2u();
  }
  window = array(0u, 0u, 0u, a.magnitude.x, a.magnitude.y);
  hasMore = false;
  for (var divisors = vec2u(first, second); any(divisors != vec2(1u)); divisors = vec2u(divisors.y, 1u)) {
    divideWindow(divisors.x);
  }
  return withSign(roundWindow(a.exponent - BIAS - 96), a.sign == 1u);
}
