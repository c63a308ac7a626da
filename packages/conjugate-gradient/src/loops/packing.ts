// For storage.ts. A slice has `height` rows, a power of two, and a range begins with a slice.
import type { Doubles, i32, Words } from './portable.js';

/** A diagonal is named by column − row + rowCount. This gives where one is, or belongs, in an ascending list. */
function placeOf(diagonal: i32, diagonals: Words, count: i32, likely: i32): i32 {
  if (likely < count && diagonals[likely] === diagonal) return likely;
  let place = 0;
  while (place < count && diagonals[place] < diagonal) place++;
  return place;
}

/** Lists the diagonals that hold an entry, ascending. Gives how many; or −1 for more than `most`. */
export function listDiagonals(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  rowCount: i32,
  most: i32,
  diagonals: Words,
): i32 {
  let count = 0;
  for (let row = first; row < last; row++) {
    for (let k = offsets[row], end = offsets[row + 1], place = 0; k < end; k++, place++) {
      const diagonal = columns[k] - row + rowCount;
      place = placeOf(diagonal, diagonals, count, place);
      if (place < count && diagonals[place] === diagonal) continue;
      if (count === most) return -1;
      for (let i = count++; i > place; i--) diagonals[i] = diagonals[i - 1];
      diagonals[place] = diagonal;
    }
  }
  return count;
}

/** The first `skipped` of the diagonals are left out. */
export function packDiagonals(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  rowCount: i32,
  height: i32,
  count: i32,
  skipped: i32,
  diagonals: Words,
  toValues: Doubles,
): void {
  const width = count - skipped;
  // Up to the end of the last slice.
  for (let row = first; row < last || (row & (height - 1)) !== 0; row++) {
    const lane = row & (height - 1);
    const start = (row - lane) * width + lane;
    const from = row < last ? offsets[row] : 0;
    const end = row < last ? offsets[row + 1] : 0;
    if (end - from < count) for (let i = 0; i < width; i++) toValues[start + i * height] = 0;
    for (let k = from, place = 0; k < end; k++, place++) {
      place = placeOf(columns[k] - row + rowCount, diagonals, count, place);
      if (place >= skipped) toValues[start + (place - skipped) * height] = values[k];
    }
  }
}

/**
 * Drops each slice of `size` values that equals one of the last eight that were kept, as most of a stencil's do.
 * `starts` gets where each now is. Gives the number of values left.
 */
export function shareSlices(count: i32, size: i32, values: Doubles, starts: Words): i32 {
  let length = 0;
  for (let slice = 0; slice < count; slice++) {
    const own = slice * size;
    let start = length;
    for (
      let other = length - size;
      other >= 0 && other >= length - 8 * size && start === length;
      other -= size
    ) {
      let same = 0;
      while (same < size && values[other + same] === values[own + same]) same++;
      if (same === size) start = other;
    }
    starts[slice] = start;
    if (start < length) continue;
    if (length < own) for (let i = 0; i < size; i++) values[length + i] = values[own + i];
    length += size;
  }
  return length;
}

/** Gives the padded number of entries; or −1 if that is above `most`, or a row is longer than `maxWidth`. */
export function measureSlices(
  rowCount: i32,
  offsets: Words,
  height: i32,
  maxWidth: i32,
  most: i32,
  starts: Words,
): i32 {
  let count = 0;
  for (let first = 0, slice = 1; first < rowCount; first += height, slice++) {
    let width = 0;
    for (let row = first; row < first + height && row < rowCount; row++) {
      if (offsets[row + 1] - offsets[row] > width) width = offsets[row + 1] - offsets[row];
    }
    if (width > maxWidth || width * height > most - count) return -1;
    count += width * height;
    starts[slice] = count;
  }
  return count;
}

/** Padding is left as it is: a zero in column 0. */
export function packSlices(
  first: i32,
  last: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  heightBits: i32,
  starts: Words,
  toColumns: Words,
  toValues: Doubles,
): void {
  const height = 1 << heightBits;
  for (let row = first; row < last; row++) {
    let at = starts[row >> heightBits] + (row & (height - 1));
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++, at += height) {
      toColumns[at] = columns[k];
      toValues[at] = values[k];
    }
  }
}

/** The least number of bits, up to `most`, for which a row has at most `share` entries for each of 2^bits invocations. */
function sharerBits(length: i32, share: i32, most: i32): i32 {
  let bits = 0;
  while (bits < most && length > share << bits) bits++;
  return bits;
}

/** Counts the rows of each `sharerBits` into zeros. */
export function countBySharers(rowCount: i32, offsets: Words, share: i32, most: i32, counts: Words): void {
  for (let row = 0; row < rowCount; row++) {
    const bits = sharerBits(offsets[row + 1] - offsets[row], share, most);
    counts[bits] = counts[bits] + 1;
  }
}

/** Lists the rows of each `sharerBits`, from its place in `next` on. */
export function listBySharers(
  rowCount: i32,
  offsets: Words,
  share: i32,
  most: i32,
  next: Words,
  rows: Words,
): void {
  for (let row = 0; row < rowCount; row++) {
    const bits = sharerBits(offsets[row + 1] - offsets[row], share, most);
    rows[next[bits]] = row;
    next[bits] = next[bits] + 1;
  }
}
