// The filter takes an image's rows from the top. Each is filtered along x into a ring of as many rows as the
// kernel along y has taps, and the ring then gives a row of the result. The image is cut into strips, each with
// its own ring, so that a ring stays in cache while a band of rows goes through it.
// A tile is some strips of some rows. Tiles share only the Filter, and a sample's sums are the same in any tile.
// There is no static data and no allocation: the caller lays out a Filter, and a room for each tile.
import { BLOCK_BYTES, combine } from './combine';
import { demote, haveFiniteTotal, narrow, promote, widen } from './pixels';

export { BLOCK_BYTES };

/** A band's rows stay in cache between their copy and the kernel, and a ring is fetched once for all of them. */
export const BAND_ROWS: u32 = 16;

/** In the order of PIXEL_TYPES. */
enum Type {
  U8,
  U16,
  F32,
}

/** Words, in the order that src/wasm/workspace.ts writes them. */
@unmanaged
class Filter {
  type: Type;
  outputType: Type;
  channels: u32;
  premultiplies: u32;
  isWide: u32;
  width: i32;
  stripWidth: i32;
  /** How far the taps reach along x, and the border there. */
  before: i32;
  after: i32;
  low: i32;
  high: i32;
  slope: i32;
  tapsX: usize;
  pairsX: u32;
  tapsY: usize;
  tapCountY: u32;
  pairsY: u32;
  /** The offset in a line of each tap's first sample. */
  lineShifts: usize;
  /** A room begins with a line: a strip of one row, with its margins. Next are the addresses of a ring's rows, twice over. */
  lineBytes: u32;
  /** Then come the tile's rings. */
  ringsOffset: u32;
  ringRowBytes: u32;
}

function readSamples<T>(filter: Filter, source: usize, line: usize, count: u32): void {
  if (!filter.premultiplies) inline.always(widen<T>(source, line, count, 0));
  else if (filter.channels === 2) inline.always(widen<T>(source, line, count, 2));
  else inline.always(widen<T>(source, line, count, 4));
}

function writeSamples<T>(filter: Filter, line: usize, target: usize, count: u32): void {
  if (!filter.premultiplies) inline.always(narrow<T>(line, target, count, 0));
  else if (filter.channels === 2) inline.always(narrow<T>(line, target, count, 2));
  else inline.always(narrow<T>(line, target, count, 4));
}

function readPixels(filter: Filter, row: usize, x: i32, count: i32, line: usize): void {
  const first = x * filter.channels;
  const length = count * filter.channels;
  if (filter.type === Type.U8) readSamples<u8>(filter, row + first, line, length);
  else if (filter.type === Type.U16) readSamples<u16>(filter, row + 2 * first, line, length);
  else readSamples<f32>(filter, row + 4 * first, line, length);
}

/** Fills the line with the pixels from `start` up to `end`, which may lie beyond either edge. */
function readLine(filter: Filter, line: usize, row: usize, start: i32, end: i32): void {
  const width = filter.width;
  const channels = filter.channels;
  for (let x = start; x < end; ) {
    const at = line + 4 * channels * (x - start);
    const isInside = x >= 0 && x < width;
    const count = isInside ? min(end, width) - x : 1;
    const source = isInside ? x : (x < 0 ? filter.low : filter.high) + filter.slope * x;
    if (source >= 0) readPixels(filter, row, source, count, at);
    else for (let channel: u32 = 0; channel < channels; channel++) store<f32>(at + 4 * channel, 0);
    x += count;
  }

  if (filter.isWide) promote(line, (end - start) * channels);
}

function writeLine(filter: Filter, line: usize, row: usize, first: u32, length: u32): void {
  if (filter.isWide) demote(line, length);

  if (filter.outputType === Type.U8) writeSamples<u8>(filter, line, row + first, length);
  else if (filter.outputType === Type.U16) writeSamples<u16>(filter, line, row + 2 * first, length);
  else writeSamples<f32>(filter, line, row + 4 * first, length);
}

function pass(
  filter: Filter,
  rows: usize,
  shift: usize,
  taps: usize,
  tapCount: u32,
  pairs: u32,
  target: usize,
  length: u32,
): void {
  if (filter.isWide) combine<f64>(rows, shift, taps, tapCount, pairs, target, 8 * length);
  else combine<f32>(rows, shift, taps, tapCount, pairs, target, 4 * length);
}

function filterStrip(
  filter: Filter,
  room: usize,
  ring: usize,
  strip: u32,
  rows: usize,
  rowCount: u32,
  rowsDone: u32,
): bool {
  const before = filter.before;
  const after = filter.after;
  const tapCountY = filter.tapCountY;
  const ringRowBytes = filter.ringRowBytes;
  const ringRows = room + filter.lineBytes;
  const start = <i32>strip * filter.stripWidth;
  const end = min(start + filter.stripWidth, filter.width);
  const length = (end - start) * filter.channels;

  // Whole blocks of f32 need not go through the line.
  const isPlain = !filter.premultiplies && !filter.isWide && (4 * length) % BLOCK_BYTES === 0;
  const readsInPlace = isPlain && filter.type === Type.F32 && start >= before && end + after <= filter.width;
  const writesInPlace = isPlain && filter.outputType === Type.F32;

  const hasFloats = filter.type === Type.F32 || filter.outputType === Type.F32;
  const mayOverflow = hasFloats && !filter.isWide && filter.pairsX + filter.pairsY > 0;

  // Listed twice, the ring's rows can be read from any of them on without wrapping.
  for (let j: u32 = 0; j < tapCountY; j++) {
    store<u32>(ringRows + 4 * j, ring + j * ringRowBytes);
    store<u32>(ringRows + 4 * (j + tapCountY), ring + j * ringRowBytes);
  }

  for (let i: u32 = 0; i < rowCount; i++) {
    const source = load<u32>(rows + 8 * i);
    const target = load<u32>(rows + 8 * i, 4);
    const slot = (rowsDone + i) % tapCountY;
    const newest = ring + slot * ringRowBytes;
    if (source === 0) {
      memory.fill(newest, 0, ringRowBytes);
    } else {
      if (!readsInPlace) readLine(filter, room, source, start - before, end + after);
      const line = readsInPlace ? <usize>source + 4 * filter.channels * (start - before) : room;
      pass(filter, filter.lineShifts, line, filter.tapsX, before + after + 1, filter.pairsX, newest, length);
    }
    if (target !== 0) {
      const sums = writesInPlace ? <usize>target + 4 * filter.channels * start : room;
      pass(filter, ringRows + 4 * (slot + 1), 0, filter.tapsY, tapCountY, filter.pairsY, sums, length);
      if (mayOverflow && !haveFiniteTotal(sums, length)) return false;
      if (!writesInPlace) writeLine(filter, room, target, start * filter.channels, length);
    }
  }
  return true;
}

/**
 * Takes `rowCount` more rows through a tile's strips, from its `start` up to its `end`. `rows` has two addresses for each: its source, or 0 for a row of
 * zeros, and the result row that it completes, or 0 while the ring is filling. `rowsDone` came before them.
 * Gives false if a sum is not finite and folding may be the cause, since it adds two samples before it scales them.
 */
export function filterTile(
  filterAddress: usize,
  room: usize,
  firstStrip: u32,
  start: u32,
  end: u32,
  rows: usize,
  rowCount: u32,
  rowsDone: u32,
): bool {
  const filter = changetype<Filter>(filterAddress);
  const ringBytes = filter.tapCountY * filter.ringRowBytes;
  // Lanes past a strip's end are summed too, and stale subnormals there would be slow.
  if (rowsDone === 0) memory.fill(room, 0, filter.lineBytes);
  for (let first: u32 = 0; first < rowCount; first += BAND_ROWS) {
    const count = min(BAND_ROWS, rowCount - first);
    for (let i = start; i < end; i++) {
      const ring = room + filter.ringsOffset + i * ringBytes;
      if (!filterStrip(filter, room, ring, firstStrip + i, rows + 8 * first, count, rowsDone + first))
        return false;
    }
  }
  return true;
}
