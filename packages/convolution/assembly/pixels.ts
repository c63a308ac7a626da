// Between an image's samples (T is u8, u16 or f32) and lines of f32. Lines have room to run on to a whole
// vector; images have not, and get a scalar tail. `weighted` is the number of channels, 2 or 4, if colours are
// weighted by alpha, and otherwise 0. Callers inline with it constant.

/** Adding this to an f32 below it leaves the nearest integer, ties to even, in the low bits. */
const ROUNDER: f32 = 8388608;

/** In each lane, the alpha of its pixel. */
function alphasOf(values: v128, channels: u32): v128 {
  return channels === 4
    ? v128.shuffle<f32>(values, values, 3, 3, 3, 3)
    : v128.shuffle<f32>(values, values, 1, 1, 3, 3);
}

/** The colour lanes of `colours`, and the alpha lanes of `values`. */
function withColours(values: v128, colours: v128, channels: u32): v128 {
  return channels === 4
    ? v128.shuffle<f32>(colours, values, 0, 1, 2, 7)
    : v128.shuffle<f32>(colours, values, 0, 5, 2, 7);
}

function premultiply(values: v128, weighted: u32): v128 {
  if (weighted === 0) return values;
  const colours = f32x4.mul(values, inline.always(alphasOf(values, weighted)));
  return inline.always(withColours(values, colours, weighted));
}

function unpremultiply(values: v128, weighted: u32): v128 {
  if (weighted === 0) return values;
  const alphas = inline.always(alphasOf(values, weighted));
  const colours = v128.and(f32x4.div(values, alphas), f32x4.ne(alphas, f32x4.splat(0)));
  return inline.always(withColours(values, colours, weighted));
}

function widenEight<T>(source: usize, line: usize, weighted: u32): void {
  const samples = sizeof<T>() === 1 ? v128.load8x8_u(source) : v128.load(source);
  const low = isFloat<T>() ? samples : f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(samples));
  const high = isFloat<T>()
    ? v128.load(source, 16)
    : f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(samples));
  v128.store(line, inline.always(premultiply(low, weighted)));
  v128.store(line, inline.always(premultiply(high, weighted)), 16);
}

export function widen<T>(source: usize, line: usize, count: u32, weighted: u32): void {
  const end = source + (count & ~15) * sizeof<T>();
  for (; source < end; source += 16 * sizeof<T>(), line += 64) {
    inline.always(widenEight<T>(source, line, weighted));
    inline.always(widenEight<T>(source + 8 * sizeof<T>(), line + 32, weighted));
  }
  const rest = count & 15;
  for (let i: u32 = 0; i < rest; i++) store<f32>(line + 4 * i, <f32>load<T>(source + i * sizeof<T>()));
  for (let at = line; weighted > 0 && at < line + 4 * rest; at += 16) {
    v128.store(at, inline.always(premultiply(v128.load(at), weighted)));
  }
}

/** What is stored for four sums: an f32, or a level that may still be too high. `pmax` gives 0 for a NaN. */
function finish<T>(sums: v128, weighted: u32): v128 {
  const values = inline.always(unpremultiply(sums, weighted));
  if (isFloat<T>()) return values;
  const rounder = f32x4.splat(ROUNDER);
  return i32x4.sub(f32x4.add(f32x4.pmax(f32x4.splat(0), values), rounder), rounder);
}

export function narrow<T>(line: usize, target: usize, count: u32, weighted: u32): void {
  const end = target + (count & ~15) * sizeof<T>();
  for (; target < end; target += 16 * sizeof<T>(), line += 64) {
    const a = inline.always(finish<T>(v128.load(line), weighted));
    const b = inline.always(finish<T>(v128.load(line, 16), weighted));
    const c = inline.always(finish<T>(v128.load(line, 32), weighted));
    const d = inline.always(finish<T>(v128.load(line, 48), weighted));
    // Narrowing saturates.
    if (sizeof<T>() === 1) {
      v128.store(target, i8x16.narrow_i16x8_u(i16x8.narrow_i32x4_s(a, b), i16x8.narrow_i32x4_s(c, d)));
    } else if (sizeof<T>() === 2) {
      v128.store(target, i16x8.narrow_i32x4_u(a, b));
      v128.store(target, i16x8.narrow_i32x4_u(c, d), 16);
    } else {
      v128.store(target, a);
      v128.store(target, b, 16);
      v128.store(target, c, 32);
      v128.store(target, d, 48);
    }
  }
  for (let i: u32 = 0; i < (count & 15); i++) {
    const at = line + 4 * i;
    if (i % 4 === 0) v128.store(at, inline.always(finish<T>(v128.load(at), weighted)));
    if (isFloat<T>()) store<T>(target + 4 * i, load<T>(at));
    else store<T>(target + i * sizeof<T>(), <T>min(load<i32>(at), sizeof<T>() === 1 ? 255 : 65535));
  }
}

/** f32 to f64 in place, so from the end. */
export function promote(line: usize, count: u32): void {
  for (let i = <i32>(count & ~1); i >= 0; i -= 2) {
    v128.store(line + 8 * i, f64x2.promote_low_f32x4(v128.load64_zero(line + 4 * i)));
  }
}

/** f64 to f32 in place. */
export function demote(line: usize, count: u32): void {
  for (let i: u32 = 0; i < count; i += 2) {
    v128.store64_lane(line + 4 * i, f32x4.demote_f64x2_zero(v128.load(line + 8 * i)), 0);
  }
}

/** False if any of these f32 is not finite, and now and then for huge ones. One addition for each vector. */
export function haveFiniteTotal(line: usize, count: u32): bool {
  let total = f32x4.splat(0);
  for (const end = line + 4 * (count & ~15); line < end; line += 64) {
    const lower = f32x4.add(v128.load(line), v128.load(line, 16));
    total = f32x4.add(total, f32x4.add(lower, f32x4.add(v128.load(line, 32), v128.load(line, 48))));
  }
  for (let i: u32 = 0; i < (count & 15); i++) total = f32x4.add(total, v128.load32_zero(line + 4 * i));
  return i32x4.all_true(f32x4.lt(f32x4.abs(total), f32x4.splat(Infinity)));
}
