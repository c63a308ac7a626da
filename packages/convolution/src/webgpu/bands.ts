// Cuts an image into parts that fit a device's bindings.
import { type Axis, sourceIndex } from '../axis.js';

/** The rows from `start` up to `end`. */
export interface Rows {
  start: number;
  end: number;
}

/** Rows of the result, and the windows of the image that hold every row they read. */
export interface Band extends Rows {
  windows: Rows[];
}

/** The rows that a band reads, ascending and apart: those around it, and those that either border leads to. */
function rowsRead(y: Axis, band: Rows): Rows[] {
  const [first, last] = [band.start - y.before, band.end - 1 + y.after];
  const stretches = [
    [first, -1],
    [Math.max(first, 0), Math.min(last, y.length - 1)],
    [y.length, last],
  ];
  const ranges = stretches
    .filter(([from, to]) => from <= to)
    .map((ends) => ends.map((position) => sourceIndex(y, position)))
    .map((ends) => ({ start: Math.min(...ends), end: Math.max(...ends) + 1 }))
    .filter(({ start }) => start >= 0)
    .sort((a, b) => a.start - b.start);
  const merged = ranges.slice(0, 1);
  for (const range of ranges.slice(1)) {
    const previous = merged[merged.length - 1];
    if (range.start > previous.end) merged.push(range);
    else previous.end = Math.max(previous.end, range.end);
  }
  return merged;
}

function split({ start, end }: Rows, most: number): Rows[] {
  return Array.from({ length: Math.ceil((end - start) / most) }, (_, i) => ({
    start: start + i * most,
    end: Math.min(start + (i + 1) * most, end),
  }));
}

/** A band has one window, unless the kernel is very tall or the border wraps to rows far away. */
export function splitIntoBands(y: Axis, maxBandRows: number, maxWindowRows: number): Band[] {
  const whole = { start: 0, end: y.length };
  if (maxWindowRows >= y.length)
    return split(whole, Math.min(maxBandRows, y.length)).map((band) => ({ ...band, windows: [whole] }));
  const bandRows = Math.min(
    maxBandRows,
    Math.max(maxWindowRows - y.before - y.after, Math.ceil(maxWindowRows / 2)),
  );
  return split(whole, bandRows).map((band) => ({
    ...band,
    windows: rowsRead(y, band).flatMap((rows) => split(rows, maxWindowRows)),
  }));
}
