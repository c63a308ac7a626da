// Between an image's samples (T is u8, u16 or f32) and lines of f32. Lines have room to run on to a whole
// vector; images have not, and get a scalar tail.

/** Adding this to an f32 below it leaves the nearest integer, ties to even, in the low bits. */
const ROUNDER: f32 = 8388608;

function widenHalves(line: usize, halves: v128): void {
  v128.store(line, f32x4.convert_i32x4_s(i32x4.extend_low_i16x8_u(halves)));
  v128.store(line, f32x4.convert_i32x4_s(i32x4.extend_high_i16x8_u(halves)), 16);
}

export function widen<T>(source: usize, line: usize, count: u32): void {
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const from = source + i * sizeof<T>();
    const to = line + 4 * i;
    if (isFloat<T>()) {
      v128.store(to, v128.load(from));
      v128.store(to, v128.load(from, 16), 16);
    } else {
      inline.always(widenHalves(to, sizeof<T>() === 1 ? v128.load8x8_u(from) : v128.load(from)));
    }
  }
  for (; i < count; i++) store<f32>(line + 4 * i, <f32>load<T>(source + i * sizeof<T>()));
}

/** Clamped and rounded, in the low half of each lane. `pmax` gives its first operand for a NaN. */
function levelsOf(values: v128, maxLevel: v128): v128 {
  return f32x4.add(f32x4.pmin(f32x4.pmax(f32x4.splat(0), values), maxLevel), f32x4.splat(ROUNDER));
}

export function narrow<T>(line: usize, target: usize, count: u32): void {
  const maxLevel = f32x4.splat(sizeof<T>() === 1 ? 255 : 65535);
  const rounderBits = f32x4.splat(ROUNDER);
  let i: u32 = 0;
  for (; i + 8 <= count; i += 8) {
    const first = v128.load(line + 4 * i);
    const second = v128.load(line + 4 * i, 16);
    const to = target + i * sizeof<T>();
    if (isFloat<T>()) {
      v128.store(to, first);
      v128.store(to, second, 16);
    } else {
      const halves = i16x8.narrow_i32x4_u(
        v128.xor(inline.always(levelsOf(first, maxLevel)), rounderBits),
        v128.xor(inline.always(levelsOf(second, maxLevel)), rounderBits),
      );
      if (sizeof<T>() === 1) v128.store64_lane(to, i8x16.narrow_i16x8_u(halves, halves), 0);
      else v128.store(to, halves);
    }
  }
  for (; i < count; i++) {
    const to = target + i * sizeof<T>();
    const value = v128.load32_zero(line + 4 * i);
    if (isFloat<T>()) store<f32>(to, f32x4.extract_lane(value, 0));
    else store<T>(to, <T>i32x4.extract_lane(levelsOf(value, maxLevel), 0));
  }
}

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

/** Callers inline this and the next with `channels` a constant, 2 or 4. */
export function premultiply(line: usize, count: u32, channels: u32): void {
  for (let at = line; at < line + 4 * count; at += 16) {
    const values = v128.load(at);
    const colours = f32x4.mul(values, inline.always(alphasOf(values, channels)));
    v128.store(at, inline.always(withColours(values, colours, channels)));
  }
}

export function unpremultiply(line: usize, count: u32, channels: u32): void {
  for (let at = line; at < line + 4 * count; at += 16) {
    const values = v128.load(at);
    const alphas = inline.always(alphasOf(values, channels));
    const colours = v128.and(f32x4.div(values, alphas), f32x4.ne(alphas, f32x4.splat(0)));
    v128.store(at, inline.always(withColours(values, colours, channels)));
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
