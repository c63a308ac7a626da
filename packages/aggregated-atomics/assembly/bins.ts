// Turns values into the keys of their bins. f64 holds every element and every edge exactly.

function edgeAt(edges: usize, bin: u32): f64 {
  return load<f64>(edges + ((<usize>bin) << 3));
}

/** A value in no bin gets the key `bins`. */
function searchBin(value: f64, edges: usize, bins: u32): u32 {
  if (!(value >= edgeAt(edges, 0) && value <= edgeAt(edges, bins))) return bins;
  let low: u32 = 0;
  for (let length = bins; length > 1; length -= length >> 1) {
    const middle = low + (length >> 1);
    low = edgeAt(edges, middle) <= value ? middle : low;
  }
  return low;
}

function loadPair<T>(address: usize): v128 {
  if (sizeof<T>() === 8) return v128.load(address);
  const narrow = v128.load64_zero(address);
  if (isFloat<T>()) return f64x2.promote_low_f32x4(narrow);
  return isSigned<T>() ? f64x2.convert_low_i32x4_s(narrow) : f64x2.convert_low_i32x4_u(narrow);
}

/** Added to a whole number below 2^32, this leaves it in the low word. */
const TWO_TO_THE_52: f64 = 4503599627370496;

/** Guesses two bins at a time as if all were equally wide, and searches only where the edges say otherwise. */
export function findBins<T>(values: usize, count: u32, edges: usize, bins: u32, keys: usize): void {
  const origin = f64x2.splat(edgeAt(edges, 0));
  const binsPerUnit = f64x2.splat(<f64>bins / (edgeAt(edges, bins) - edgeAt(edges, 0)));
  const lastBin = f64x2.splat(<f64>(bins - 1));
  let i: u32 = 0;
  for (; i + 2 <= count; i += 2) {
    const pair = inline.always(loadPair<T>(values + <usize>i * sizeof<T>()));
    // With the constant first, these give it for NaN.
    const position = f64x2.pmin(
      lastBin,
      f64x2.pmax(f64x2.splat(0), f64x2.mul(f64x2.sub(pair, origin), binsPerUnit)),
    );
    const guesses = f64x2.add(f64x2.floor(position), f64x2.splat(TWO_TO_THE_52));
    let first = <u32>i32x4.extract_lane(guesses, 0);
    let second = <u32>i32x4.extract_lane(guesses, 2);
    const firstEdges = v128.load(edges + ((<usize>first) << 3));
    const secondEdges = v128.load(edges + ((<usize>second) << 3));
    const lower = i64x2.shuffle(firstEdges, secondEdges, 0, 2);
    const upper = i64x2.shuffle(firstEdges, secondEdges, 1, 3);
    const areRight = i64x2.bitmask(v128.and(f64x2.le(lower, pair), f64x2.lt(pair, upper)));
    if (areRight !== 3) {
      if (!(areRight & 1)) first = searchBin(f64x2.extract_lane(pair, 0), edges, bins);
      if (!(areRight & 2)) second = searchBin(f64x2.extract_lane(pair, 1), edges, bins);
    }
    store<u32>(keys + ((<usize>i) << 2), first);
    store<u32>(keys + ((<usize>i) << 2), second, 4);
  }
  if (i < count) {
    store<u32>(
      keys + ((<usize>i) << 2),
      searchBin(<f64>load<T>(values + <usize>i * sizeof<T>()), edges, bins),
    );
  }
}
