// An image's weights and first round, in SIMD. It is taken as one long row, a strip at a time, whatever its shape.
import { dropParallel, put } from './list';
import { parentAt } from './merge';

/** The words that wasm/image.ts stores. */
@unmanaged
class Image {
  width: i32;
  pixelCount: i32;
  channels: i32;
  directions: i32;
  /** A plane for each channel: bytes for u8 samples, and otherwise i32. A row and a vector beyond either end can be read. */
  planes: usize;
  planeBytes: usize;
  /** 0 for u8, 1 for u16, 2 for f32. */
  type: i32;
}

/** 2^52. Every squared distance is less, and their sum's low bits are that integer. */
const UNIT_PLACE: f64 = 4503599627370496;
const STRIP: i32 = 1024;
const STRIP_BYTES: usize = STRIP << 3;

/** Moves `count` interleaved pixels to their planes. */
export function splitChannels(image: Image, first: usize, count: usize, source: usize, perStep: f64): void {
  const channels = <usize>image.channels;
  for (let channel: usize = 0; channel < channels; channel++) {
    const plane = image.planes + channel * image.planeBytes;
    if (image.type === 0) {
      for (let i: usize = 0, at = source + channel; i < count; i++, at += channels)
        store<u8>(plane + first + i, load<u8>(at));
      continue;
    }
    for (let i: usize = 0, at = channel; i < count; i++, at += channels) {
      const sample =
        image.type === 1
          ? <i32>load<u16>(source + (at << 1))
          : <i32>(<f64>load<f32>(source + (at << 2)) * perStep);
      store<i32>(plane + ((first + i) << 2), sample);
    }
  }
}

function highHalf(lanes: v128): v128 {
  return v128.shuffle<u64>(lanes, lanes, 1, 1);
}

function byteDistances(image: Image, first: i32, count: i32, offset: i32, out: usize): void {
  const step = image.planeBytes;
  const span = step * image.channels;
  for (let at = image.planes + first, end = at + count; at < end; at += 8, out += 64) {
    let low = i32x4.splat(0);
    let high = i32x4.splat(0);
    for (let own = at; own < at + span; own += step) {
      const difference = i16x8.sub(v128.load8x8_u(own), v128.load8x8_u(own + offset));
      // 255² fits an unsigned half word.
      const square = i16x8.mul(difference, difference);
      low = i32x4.add(low, i32x4.extend_low_i16x8_u(square));
      high = i32x4.add(high, i32x4.extend_high_i16x8_u(square));
    }
    v128.store(out, f64x2.convert_low_i32x4_s(low));
    v128.store(out, f64x2.convert_low_i32x4_s(highHalf(low)), 16);
    v128.store(out, f64x2.convert_low_i32x4_s(high), 32);
    v128.store(out, f64x2.convert_low_i32x4_s(highHalf(high)), 48);
  }
}

function wordDistances(image: Image, first: i32, count: i32, offset: i32, out: usize): void {
  const step = image.planeBytes;
  const span = step * image.channels;
  for (let at = image.planes + (first << 2), end = at + (count << 2); at < end; at += 16, out += 32) {
    let low = f64x2.splat(0);
    let high = f64x2.splat(0);
    for (let own = at; own < at + span; own += step) {
      const difference = i32x4.sub(v128.load(own), v128.load(own + (offset << 2)));
      const lowDifference = f64x2.convert_low_i32x4_s(difference);
      const highDifference = f64x2.convert_low_i32x4_s(highHalf(difference));
      low = f64x2.add(low, f64x2.mul(lowDifference, lowDifference));
      high = f64x2.add(high, f64x2.mul(highDifference, highDifference));
    }
    v128.store(out, low);
    v128.store(out, high, 16);
  }
}

/** The squared distances from a strip's pixels to their neighbours at (dx, dy): infinite where that is outside. */
function distances(image: Image, first: i32, count: i32, dx: i32, dy: i32, out: usize): void {
  const width = image.width;
  const offset = dy * width + dx;
  if (image.type === 0) byteDistances(image, first, count, offset, out);
  else wordDistances(image, first, count, offset, out);

  const start = dy > 0 ? max(0, image.pixelCount - width - first) : 0;
  const end = dy > 0 ? count : dy < 0 ? min(count, width - first) : 0;
  for (let i = start; i < end; i++) store<f64>(out + (i << 3), Infinity);
  if (dx === 0) return;
  const column = dx < 0 ? 0 : width - 1;
  for (let i = (column + width - (first % width)) % width; i < count; i += width)
    store<f64>(out + (i << 3), Infinity);
}

/** The choices of the pixels from `start`, which is even, to `end`, as list.ts has them. An odd range writes one more. */
export function chooseInImage(image: Image, start: i32, end: i32, choices: usize, scratch: usize): void {
  const directions = image.directions;
  const lightest = scratch + STRIP_BYTES;
  for (let first = start; first < end; first += STRIP) {
    const count = min(STRIP, end - first);
    for (let i = 0; i < count; i += 2) v128.store(lightest + (i << 3), f64x2.splat(Infinity));
    // Neighbours in ascending order, so that the first of equal ones stays.
    for (let place = 0; place < 9; place++) {
      if (place === 4 || (directions === 2 && place % 2 === 0)) continue;
      const dx = (place % 3) - 1;
      const dy = place / 3 - 1;
      distances(image, first, count, dx, dy, scratch);
      // An edge belongs to its earlier pixel.
      const neighbour = first + dy * image.width + dx;
      const direction = (abs(place - 4) - 1) / (4 / directions);
      const edge = (place > 4 ? first : neighbour) * directions + direction;
      let choice = i32x4(edge, neighbour, edge + directions, neighbour + 1);
      const advance = i32x4(2 * directions, 2, 2 * directions, 2);
      const own = choices + ((<usize>first) << 3);
      for (let at: usize = 0; at < (<usize>count) << 3; at += 16) {
        const weights = v128.load(scratch + at);
        const best = v128.load(lightest + at);
        v128.store(own + at, v128.bitselect(choice, v128.load(own + at), f64x2.lt(weights, best)));
        v128.store(lightest + at, f64x2.pmin(best, weights));
        choice = i32x4.add(choice, advance);
      }
    }
  }
}

/** Lists those of a range's edges that the first round left between segments, and gives their number. `parents` can be read a row beyond its end. */
export function listImage(
  image: Image,
  start: i32,
  end: i32,
  parents: usize,
  list: usize,
  cache: usize,
  scratch: usize,
): u32 {
  const directions = image.directions;
  let length: u32 = 0;
  for (let first = start; first < end; first += STRIP) {
    const count = min(STRIP, end - first);
    const own = parents + ((<usize>first) << 2);
    for (let direction = 0; direction < directions; direction++) {
      const place = 5 + direction * (4 / directions);
      const dx = (place % 3) - 1;
      const dy = place / 3 - 1;
      const others = own + ((dy * image.width + dx) << 2);
      distances(image, first, count, dx, dy, scratch);
      const listed = length;
      for (let i = 0; i < count; i++) {
        const a = parentAt(own + (i << 2));
        const b = parentAt(others + (i << 2));
        const weight =
          reinterpret<i64>(load<f64>(scratch + (i << 3)) + UNIT_PLACE) - reinterpret<i64>(UNIT_PLACE);
        inline.always(put(list, length, a, b, weight, (first + i) * directions + direction));
        length += <u32>(a !== b) & <u32>(weight < <i64>UNIT_PLACE);
      }
      // With 8 neighbours this saves most of the memory. With 4 it would cost more time than it saves.
      if (directions === 4) length = dropParallel(list, listed, length, cache);
    }
  }
  return length;
}
