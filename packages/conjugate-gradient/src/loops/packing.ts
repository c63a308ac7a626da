// For storage.ts. A slice has `height` rows, a power of two. Every target starts as zeros.
import type { Doubles, i32, Words } from './portable.js';

/**
 * Lists the diagonals that hold entries, each as column − row + rowCount, and gives how many; or −1 for more than `most`.
 * `numbers` gets each one's place in the list plus 1.
 */
export function listDiagonals(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  most: i32,
  numbers: Words,
  diagonals: Words,
): i32 {
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      const diagonal = columns[k] - row + rowCount;
      if (numbers[diagonal] !== 0) continue;
      if (count === most) return -1;
      diagonals[count++] = diagonal;
      numbers[diagonal] = count;
    }
  }
  return count;
}

export function packDiagonals(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  height: i32,
  width: i32,
  numbers: Words,
  toValues: Doubles,
): void {
  for (let row = 0; row < rowCount; row++) {
    const lane = row & (height - 1);
    const before = (row - lane) * width + lane - height;
    for (let k = offsets[row], end = offsets[row + 1]; k < end; k++) {
      toValues[before + numbers[columns[k] - row + rowCount] * height] = values[k];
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
    for (let i = 0; i < size; i++) values[length++] = values[own + i];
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

/** Padding is a zero in column 0. */
export function packSlices(
  rowCount: i32,
  offsets: Words,
  columns: Words,
  values: Doubles,
  height: i32,
  starts: Words,
  toColumns: Words,
  toValues: Doubles,
): void {
  for (let first = 0, slice = 0; first < rowCount; first += height, slice++) {
    for (let row = first; row < first + height && row < rowCount; row++) {
      let at = starts[slice] + row - first;
      for (let k = offsets[row], end = offsets[row + 1]; k < end; k++, at += height) {
        toColumns[at] = columns[k];
        toValues[at] = values[k];
      }
    }
  }
}
