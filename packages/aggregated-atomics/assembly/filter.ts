// Filters 16 bytes at a time, without a branch: compare, take the lanes' bits, move the kept lanes to the front
// with a swizzle from a table, store all 16 bytes, and advance by those that were kept.
import { areOutside, ordersOf, splatOrder } from './order';

// A filter's set-up: four orders as u64, then for each 4 bits of dropped words a swizzle, then its kept bytes.
const SWIZZLES: usize = 32;
const KEPT_BYTES: usize = SWIZZLES + 16 * 16;

export function prepareSwizzles(setup: usize): void {
  for (let dropped: usize = 0; dropped < 16; dropped++) {
    let keptBytes: usize = 0;
    for (let word: usize = 0; word < 4; word++) {
      if ((dropped >> word) & 1) continue;
      store<u32>(setup + 16 * dropped + keptBytes, 0x03020100 + 0x04040404 * <u32>word, SWIZZLES);
      keptBytes += 4;
    }
    store<u32>(setup + 16 * dropped, <u32>keptBytes, KEPT_BYTES);
  }
}

function append(setup: usize, output: usize, words: v128, droppedWords: i32): usize {
  const entry = setup + 16 * <usize>droppedWords;
  v128.store(output, i8x16.swizzle(words, v128.load(entry, SWIZZLES)));
  return output + load<u32>(entry, KEPT_BYTES);
}

/**
 * Gives the end of what it wrote. `output` may be `values`, since it never gets ahead. Up to 12 bytes past the
 * end of each array are read, and of `output` written. `mask` is 0 if there is none; `firstIndex` is −1 for values.
 */
export function filter<T>(
  setup: usize,
  values: usize,
  mask: usize,
  count: u32,
  firstIndex: i64,
  output: usize,
): usize {
  const isWide = sizeof<T>() === 8;
  const lanes: u32 = isWide ? 2 : 4;
  const keptLeast = inline.always(splatOrder<T>(load<u64>(setup)));
  const keptMost = inline.always(splatOrder<T>(load<u64>(setup, 8)));
  const droppedLeast = inline.always(splatOrder<T>(load<u64>(setup, 16)));
  const droppedMost = inline.always(splatOrder<T>(load<u64>(setup, 24)));
  let i: u32 = 0;

  // The usual case has a loop of its own: values, within one range.
  if (mask === 0 && firstIndex < 0 && load<u64>(setup, 16) > load<u64>(setup, 24)) {
    for (; i + 4 * lanes <= count; i += 4 * lanes) {
      const address = values + <usize>i * sizeof<T>();
      const a = v128.load(address);
      const b = v128.load(address, 16);
      const c = v128.load(address, 32);
      const d = v128.load(address, 48);
      output = inline.always(appendWithin<T>(setup, output, a, keptLeast, keptMost));
      output = inline.always(appendWithin<T>(setup, output, b, keptLeast, keptMost));
      output = inline.always(appendWithin<T>(setup, output, c, keptLeast, keptMost));
      output = inline.always(appendWithin<T>(setup, output, d, keptLeast, keptMost));
    }
  }

  for (; i < count; i += lanes) {
    const elements = v128.load(values + <usize>i * sizeof<T>());
    const orders = inline.always(ordersOf<T>(elements));
    let drops = v128.or(
      inline.always(areOutside<T>(orders, keptLeast, keptMost)),
      v128.not(inline.always(areOutside<T>(orders, droppedLeast, droppedMost))),
    );
    if (mask !== 0) {
      const flags = i32x4.eq(v128.load(mask + 4 * <usize>i), i32x4.splat(0));
      drops = v128.or(drops, isWide ? i64x2.extend_low_i32x4_s(flags) : flags);
    }
    const left = min(count - i, lanes);
    if (firstIndex < 0) {
      const pastEnd = 15 << (isWide ? 2 * left : left);
      output = inline.always(append(setup, output, elements, (i32x4.bitmask(drops) | pastEnd) & 15));
    } else {
      const indices = i32x4.add(i32x4.splat(<u32>firstIndex + i), i32x4(0, 1, 2, 3));
      const dropped = isWide ? i64x2.bitmask(drops) : i32x4.bitmask(drops);
      output = inline.always(append(setup, output, indices, (dropped | (15 << left)) & 15));
    }
  }
  return output;
}

function appendWithin<T>(setup: usize, output: usize, elements: v128, least: v128, most: v128): usize {
  const drops = inline.always(areOutside<T>(inline.always(ordersOf<T>(elements)), least, most));
  return inline.always(append(setup, output, elements, i32x4.bitmask(drops)));
}

/** Clears the mask's words of the elements that the four orders at `orders` drop. It reaches as far as `filter` does. */
export function narrowMask<T>(orders: usize, values: usize, count: u32, mask: usize): void {
  const isWide = sizeof<T>() === 8;
  const keptLeast = inline.always(splatOrder<T>(load<u64>(orders)));
  const keptMost = inline.always(splatOrder<T>(load<u64>(orders, 8)));
  const droppedLeast = inline.always(splatOrder<T>(load<u64>(orders, 16)));
  const droppedMost = inline.always(splatOrder<T>(load<u64>(orders, 24)));
  for (let i: u32 = 0; i < count; i += isWide ? 2 : 4) {
    const own = inline.always(ordersOf<T>(v128.load(values + <usize>i * sizeof<T>())));
    const keeps = v128.andnot(
      inline.always(areOutside<T>(own, droppedLeast, droppedMost)),
      inline.always(areOutside<T>(own, keptLeast, keptMost)),
    );
    const flags = mask + 4 * <usize>i;
    if (isWide)
      store<u64>(flags, load<u64>(flags) & i64x2.extract_lane(i32x4.shuffle(keeps, keeps, 0, 2, 0, 2), 0));
    else v128.store(flags, v128.and(v128.load(flags), keeps));
  }
}
