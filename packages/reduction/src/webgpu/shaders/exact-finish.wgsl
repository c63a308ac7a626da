// Last dispatch of an exact reduction: carries the limbs into one integer, divides it for a mean or a
// variance, and rounds once. It leaves the totals at zero for the next run.
// Imports exact-layout, exact-round, finish, parameters, u64.
// Needs DIVIDES, IS_FLOAT, LEAST_EXPONENT, PRODUCT_LIMBS, RESULT_WORDS, VALUE_LIMBS, WORKGROUP_SIZE.

@group(0) @binding(2) var<storage, read_write> totals: array<vec2u, LIMBS>;

const IS_VARIANCE = VALUE_LIMBS > 0u && PRODUCT_LIMBS > 0u;
// Eight more digits hold a total's carries and sign. Twice as many hold a square.
const SUM_DIGITS = VALUE_LIMBS + 8u;
const DIGITS = max(max(PRODUCT_LIMBS + 12u, 4u * RESULT_WORDS), SUM_DIGITS * select(1u, 2u, IS_VARIANCE));

// Σ columns[i] × 256^i, each column a signed 64-bit number; after carry(), each is a digit.
var<workgroup> columns: array<vec2u, DIGITS>;
var<workgroup> sumDigits: array<u32, SUM_DIGITS>;
var<workgroup> counters: array<u32, 4>;

fn takeTotal(limb: u32) -> vec2u {
  let total = totals[limb];
  totals[limb] = vec2u();
  return total;
}

fn takeColumns(rank: u32, firstLimb: u32, limbCount: u32) {
  for (var i = rank; i < DIGITS; i += WORKGROUP_SIZE) {
    columns[i] = vec2u();
    if (i < limbCount) {
      columns[i] = takeTotal(firstLimb + i);
    }
  }
  workgroupBarrier();
}

fn counter(limb: u32) -> u32 {
  return counters[limb - PLUS_INFINITIES];
}

// One invocation. Leaves the digits of the number, or of its negative, in two's complement, and returns
// whether that is below zero.
fn carry(negates: bool) -> bool {
  var rest = vec2u();
  for (var i = 0u; i < DIGITS; i++) {
    let sum = select(add64(rest, columns[i]), subtract64(rest, columns[i]), negates);
    columns[i] = vec2u(sum.x & 0xffu, 0u);
    rest = vec2u((sum.x >> 8u) | (sum.y << 24u), u32(i32(sum.y) >> 8u));
  }
  return i32(rest.y) < 0;
}

// One invocation. Leaves the digits of the number's magnitude, and returns whether it was negative.
fn carryToMagnitude() -> bool {
  let negative = carry(false);
  if (negative) {
    carry(true);
  }
  return negative;
}

// From Σ a in the columns to count × Σ a² − (Σ a)², which is count × Σ (a − mean)². Being exact, it
// suffers no cancellation.
fn formSpread(rank: u32, count: u32) {
  if (rank == 0u) {
    carryToMagnitude();
    for (var i = 0u; i < SUM_DIGITS; i++) {
      sumDigits[i] = columns[i].x;
    }
  }
  workgroupBarrier();
  takeColumns(rank, FIRST_PRODUCT_LIMB, PRODUCT_LIMBS);
  if (rank == 0u) {
    carry(false);
  }
  workgroupBarrier();

  for (var i = rank; i < DIGITS; i += WORKGROUP_SIZE) {
    var square = 0u;
    for (var j = i + 1u - min(i + 1u, SUM_DIGITS); j < min(i + 1u, SUM_DIGITS); j++) {
      square += sumDigits[j] * sumDigits[i - j];
    }
    columns[i] = subtract64(multiplyWide(columns[i].x, count), vec2u(square, 0u));
  }
  workgroupBarrier();
}

// One invocation. Four digits from `first` on as a word; those below digit 0 are zero.
fn wordOfDigits(first: i32) -> u32 {
  var word = 0u;
  for (var i = 0; i < 4; i++) {
    word |= select(0u, columns[max(first + i, 0)].x, first + i >= 0) << u32(8 * i);
  }
  return word;
}

// One invocation. Moves the leading digits to the window, and returns the exponent of its lowest bit.
fn fillWindow() -> i32 {
  var top = i32(DIGITS) - 1;
  while (top > 0 && columns[top].x == 0u) {
    top--;
  }
  let first = top + 1 - 4 * WINDOW_WORDS;
  for (var word = 0; word < WINDOW_WORDS; word++) {
    window[word] = wordOfDigits(first + 4 * word);
  }
  for (var i = 0; i < first; i++) {
    hasMore |= columns[i].x != 0u;
  }
  return 8 * first + LEAST_EXPONENT * select(1, 2, PRODUCT_LIMBS > 0u);
}

// One invocation. The result's bits, with IEEE 754's answers where a term or the quotient is not finite.
fn roundedResult(count: u32) -> vec2u {
  let plus = counter(PLUS_INFINITIES) > 0u;
  let minus = counter(MINUS_INFINITIES) > 0u;
  if (counter(NANS) > 0u || (plus && minus) || (IS_VARIANCE && (plus || minus)) || (DIVIDES && count == 0u)) {
    return NAN_BITS;
  }
  if (plus || minus) {
    return withSign(INFINITY_BITS, minus);
  }

  let negative = carryToMagnitude();
  let exponent = fillWindow();
  let isZero = window[WINDOW_WORDS - 1] == 0u;
  if (IS_VARIANCE && count <= parameters.ddof) {
    return select(INFINITY_BITS, NAN_BITS, isZero);
  }
  if (isZero) {
    return vec2u();
  }
  if (DIVIDES) {
    divideWindow(count);
  }
  if (IS_VARIANCE) {
    divideWindow(count - parameters.ddof);
  }
  return withSign(roundWindow(exponent), negative);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32) {
  if (rank < 4u) {
    counters[rank] = takeTotal(PLUS_INFINITIES + rank).x;
  }
  takeColumns(rank, 0u, select(PRODUCT_LIMBS, VALUE_LIMBS, VALUE_LIMBS > 0u));
  let count = parameters.count - counter(SKIPPED);
  if (IS_VARIANCE) {
    formSpread(rank, count);
  }
  if (rank != 0u) {
    return;
  }

  if (IS_FLOAT || DIVIDES) {
    storeResult(vec4u(roundedResult(count), 0u, 0u));
  } else {
    carry(false);
    for (var word = 0u; word < RESULT_WORDS; word++) {
      result[word] = wordOfDigits(i32(4u * word));
    }
  }
}
