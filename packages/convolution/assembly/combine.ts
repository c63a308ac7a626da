// One pass of the filter. Both passes are a weighted sum of rows: for the pass along x, the "rows" are the
// same line shifted by one pixel at a time. `rows` lists their addresses, to which `shift` is added.
//
// V8 issues all loads up to the next store before any arithmetic. So a loop over taps can afford only four
// accumulators, and spends a third of its instructions on addresses. Most f32 taps therefore go four at a time
// through a sweep along the row, which keeps them in registers.

export const BLOCK_BYTES: u32 = 256;

/** A sweep's offsets start here, since the optimiser folds every one into its load except 64. */
const BIAS: usize = 80;

function addFourPairs(
  sum: usize,
  k0: v128,
  k1: v128,
  k2: v128,
  k3: v128,
  a0: usize,
  a1: usize,
  a2: usize,
  a3: usize,
  b0: usize,
  b1: usize,
  b2: usize,
  b3: usize,
  at: usize,
): void {
  let total = v128.load(sum + at);
  total = f32x4.add(total, f32x4.mul(k0, f32x4.add(v128.load(a0 + at), v128.load(b0 + at))));
  total = f32x4.add(total, f32x4.mul(k1, f32x4.add(v128.load(a1 + at), v128.load(b1 + at))));
  total = f32x4.add(total, f32x4.mul(k2, f32x4.add(v128.load(a2 + at), v128.load(b2 + at))));
  total = f32x4.add(total, f32x4.mul(k3, f32x4.add(v128.load(a3 + at), v128.load(b3 + at))));
  v128.store(sum + at, total);
}

/** Adds four taps to the target, each on two rows: those listed from `lower` up, and from `upper` + 3 down. */
function sweepPairs(
  lower: usize,
  upper: usize,
  shift: usize,
  taps: usize,
  target: usize,
  byteCount: u32,
): void {
  const k0 = v128.load32_splat(taps);
  const k1 = v128.load32_splat(taps, 4);
  const k2 = v128.load32_splat(taps, 8);
  const k3 = v128.load32_splat(taps, 12);
  const end = target - BIAS + byteCount;
  for (let sum = target - BIAS, from = shift - BIAS; sum < end; sum += BLOCK_BYTES, from += BLOCK_BYTES) {
    const a0 = load<usize>(lower) + from;
    const a1 = load<usize>(lower, 4) + from;
    const a2 = load<usize>(lower, 8) + from;
    const a3 = load<usize>(lower, 12) + from;
    const b0 = load<usize>(upper, 12) + from;
    const b1 = load<usize>(upper, 8) + from;
    const b2 = load<usize>(upper, 4) + from;
    const b3 = load<usize>(upper) + from;
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 80));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 96));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 112));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 128));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 144));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 160));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 176));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 192));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 208));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 224));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 240));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 256));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 272));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 288));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 304));
    inline.always(addFourPairs(sum, k0, k1, k2, k3, a0, a1, a2, a3, b0, b1, b2, b3, 320));
  }
}

function addTerm<T>(sum: v128, tap: v128, value: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(tap, value));
}

/** Sets the target to the terms of all taps but the first and last `skipped`, which are pairs. */
function loopOverTaps<T>(
  rows: usize,
  shift: usize,
  taps: usize,
  tapCount: u32,
  pairCount: u32,
  skipped: u32,
  target: usize,
  byteCount: u32,
): void {
  const middleTap = v128.load_splat<T>(taps + sizeof<T>() * pairCount);
  const middleRow = load<usize>(rows + 4 * pairCount);
  for (const end = target + byteCount; target < end; target += 64, shift += 64) {
    let s0 = v128.mul<T>(middleTap, v128.load(middleRow + shift));
    let s1 = v128.mul<T>(middleTap, v128.load(middleRow + shift, 16));
    let s2 = v128.mul<T>(middleTap, v128.load(middleRow + shift, 32));
    let s3 = v128.mul<T>(middleTap, v128.load(middleRow + shift, 48));

    for (let j = skipped; j < pairCount; j++) {
      const tap = v128.load_splat<T>(taps + sizeof<T>() * j);
      const a = load<usize>(rows + 4 * j) + shift;
      const b = load<usize>(rows + 4 * (tapCount - 1 - j)) + shift;
      s0 = addTerm<T>(s0, tap, v128.add<T>(v128.load(a), v128.load(b)));
      s1 = addTerm<T>(s1, tap, v128.add<T>(v128.load(a, 16), v128.load(b, 16)));
      s2 = addTerm<T>(s2, tap, v128.add<T>(v128.load(a, 32), v128.load(b, 32)));
      s3 = addTerm<T>(s3, tap, v128.add<T>(v128.load(a, 48), v128.load(b, 48)));
    }

    for (let j = pairCount + 1; j < tapCount - pairCount; j++) {
      const tap = v128.load_splat<T>(taps + sizeof<T>() * j);
      const a = load<usize>(rows + 4 * j) + shift;
      s0 = addTerm<T>(s0, tap, v128.load(a));
      s1 = addTerm<T>(s1, tap, v128.load(a, 16));
      s2 = addTerm<T>(s2, tap, v128.load(a, 32));
      s3 = addTerm<T>(s3, tap, v128.load(a, 48));
    }

    v128.store(target, s0);
    v128.store(target, s1, 16);
    v128.store(target, s2, 32);
    v128.store(target, s3, 48);
  }
}

/** Sets the target to one tap's term. */
function scale(row: usize, tap: v128, target: usize, byteCount: u32): void {
  for (const end = target + byteCount; target < end; target += 64, row += 64) {
    v128.store(target, f32x4.mul(tap, v128.load(row)));
    v128.store(target, f32x4.mul(tap, v128.load(row, 16)), 16);
    v128.store(target, f32x4.mul(tap, v128.load(row, 32)), 32);
    v128.store(target, f32x4.mul(tap, v128.load(row, 48)), 48);
  }
}

/**
 * target = Σ taps[j] × rows[j], in whole blocks of f32 or f64. The first `pairCount` taps equal the last ones in
 * reverse, so each takes two rows for one multiplication. At least one tap is left over.
 */
export function combine<T>(
  rows: usize,
  shift: usize,
  taps: usize,
  tapCount: u32,
  pairCount: u32,
  target: usize,
  byteCount: u32,
): void {
  const swept: u32 = sizeof<T>() === 4 ? pairCount & ~3 : 0;
  if (swept > 0 && tapCount === 2 * swept + 1) {
    scale(load<usize>(rows + 4 * swept) + shift, v128.load32_splat(taps + 4 * swept), target, byteCount);
  } else {
    loopOverTaps<T>(rows, shift, taps, tapCount, pairCount, swept, target, byteCount);
  }
  for (let j: u32 = 0; j < swept; j += 4) {
    sweepPairs(rows + 4 * j, rows + 4 * (tapCount - 4 - j), shift, taps + 4 * j, target, byteCount);
  }
}
