// One pass of the filter. Both passes are a weighted sum of rows: for the pass along x, the "rows" are the
// same line shifted by one pixel at a time. T is f32 or f64.

/** Eight accumulators hide the latency of an addition, and share each tap and each row address. */
export const BLOCK_BYTES: u32 = 128;

function rowAt(rows: usize, index: u32, at: usize): usize {
  return <usize>load<u32>(rows + 4 * index) + at;
}

function tapAt<T>(taps: usize, index: u32): v128 {
  return v128.load_splat<T>(taps + sizeof<T>() * index);
}

function addTerm<T>(sum: v128, tap: v128, value: v128): v128 {
  return v128.add<T>(sum, v128.mul<T>(tap, value));
}

/**
 * target = Σ taps[j] × rows[j], in whole blocks. `rows` lists addresses. The first `pairCount` taps equal the last
 * ones in reverse, so each takes two rows for one multiplication.
 */
export function combine<T>(
  rows: usize,
  taps: usize,
  tapCount: u32,
  pairCount: u32,
  target: usize,
  byteCount: u32,
): void {
  for (let at: usize = 0; at < byteCount; at += BLOCK_BYTES) {
    let tap = tapAt<T>(taps, pairCount);
    let a = rowAt(rows, pairCount, at);
    let s0 = v128.mul<T>(tap, v128.load(a));
    let s1 = v128.mul<T>(tap, v128.load(a, 16));
    let s2 = v128.mul<T>(tap, v128.load(a, 32));
    let s3 = v128.mul<T>(tap, v128.load(a, 48));
    let s4 = v128.mul<T>(tap, v128.load(a, 64));
    let s5 = v128.mul<T>(tap, v128.load(a, 80));
    let s6 = v128.mul<T>(tap, v128.load(a, 96));
    let s7 = v128.mul<T>(tap, v128.load(a, 112));

    for (let j: u32 = 0; j < pairCount; j++) {
      tap = tapAt<T>(taps, j);
      a = rowAt(rows, j, at);
      const b = rowAt(rows, tapCount - 1 - j, at);
      s0 = addTerm<T>(s0, tap, v128.add<T>(v128.load(a), v128.load(b)));
      s1 = addTerm<T>(s1, tap, v128.add<T>(v128.load(a, 16), v128.load(b, 16)));
      s2 = addTerm<T>(s2, tap, v128.add<T>(v128.load(a, 32), v128.load(b, 32)));
      s3 = addTerm<T>(s3, tap, v128.add<T>(v128.load(a, 48), v128.load(b, 48)));
      s4 = addTerm<T>(s4, tap, v128.add<T>(v128.load(a, 64), v128.load(b, 64)));
      s5 = addTerm<T>(s5, tap, v128.add<T>(v128.load(a, 80), v128.load(b, 80)));
      s6 = addTerm<T>(s6, tap, v128.add<T>(v128.load(a, 96), v128.load(b, 96)));
      s7 = addTerm<T>(s7, tap, v128.add<T>(v128.load(a, 112), v128.load(b, 112)));
    }

    for (let j = pairCount + 1; j < tapCount - pairCount; j++) {
      tap = tapAt<T>(taps, j);
      a = rowAt(rows, j, at);
      s0 = addTerm<T>(s0, tap, v128.load(a));
      s1 = addTerm<T>(s1, tap, v128.load(a, 16));
      s2 = addTerm<T>(s2, tap, v128.load(a, 32));
      s3 = addTerm<T>(s3, tap, v128.load(a, 48));
      s4 = addTerm<T>(s4, tap, v128.load(a, 64));
      s5 = addTerm<T>(s5, tap, v128.load(a, 80));
      s6 = addTerm<T>(s6, tap, v128.load(a, 96));
      s7 = addTerm<T>(s7, tap, v128.load(a, 112));
    }

    const out = target + at;
    v128.store(out, s0);
    v128.store(out, s1, 16);
    v128.store(out, s2, 32);
    v128.store(out, s3, 48);
    v128.store(out, s4, 64);
    v128.store(out, s5, 80);
    v128.store(out, s6, 96);
    v128.store(out, s7, 112);
  }
}
