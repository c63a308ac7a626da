// A radix sort. A range that is too long for the cache is split by its highest byte, which the threads do together.
// Each short range is then sorted by one thread, lowest byte first.
import { type Pausable, stretches } from '@trefoil/core/internal';
import { type Call, PART_LENGTH } from './call.js';

const BINS = 256;
const TABLE_BYTES = 4 * BINS;
/** The sort of a short range has so many tables. */
const TABLES = 3;
/** Twice an even share of 2^24 keys, so that those are split only once. */
const SHORT_LENGTH = 2 * PART_LENGTH;

/** Addresses, and the sizes of their elements. `valueBytes` is 0 where there are no values. */
export interface Sortable {
  count: number;
  keys: number;
  keyBytes: number;
  values: number;
  valueBytes: number;
}

/** Its keys differ only in their low `bits`. It lies in the arrays that were given (side 0) or in the spare ones. */
interface Range {
  start: number;
  end: number;
  bits: number;
  side: number;
}

/** Sorts orders in place, and keeps ties in their order. */
export function* sortInPlace(
  call: Call,
  { count, keys, keyBytes, values, valueBytes }: Sortable,
): Pausable<void> {
  const { team } = call;
  const [spareKeys, spareValues] = [call.reserve(count * keyBytes), call.reserve(count * valueBytes)];
  const arrays = [
    [keyBytes, valueBytes, keys, values, spareKeys, spareValues],
    [keyBytes, valueBytes, spareKeys, spareValues, keys, values],
  ] as const;
  const tables = call.reserve(TABLE_BYTES * Math.max(TABLES * BINS, Math.ceil(count / PART_LENGTH)));
  const tableOf = (part: number): number => tables + TABLE_BYTES * part;

  function* split({ start, end, bits, side }: Range): Pausable<Range[]> {
    const parts = stretches(end - start, PART_LENGTH).map(
      ([from, to]) => [start + from, start + to] as const,
    );
    const [shift, own] = [bits - 8, arrays[side]];
    yield* call.inBatches(parts, (batch, first) =>
      team.each('countBytes', batch, (part, i) => [keyBytes, own[2], ...part, shift, tableOf(first + i)]),
    );
    const cells = call.words(tables, BINS * parts.length);
    const ranges: Range[] = [];
    for (let byte = 0, place = start; byte < BINS; byte++) {
      const from = place;
      for (let cell = byte; cell < cells.length; cell += BINS)
        [cells[cell], place] = [place, place + cells[cell]];
      if (place > from) ranges.push({ start: from, end: place, bits: shift, side: 1 - side });
    }
    if (ranges.length === 1) return [{ start, end, bits: shift, side }];
    yield* call.inBatches(parts, (batch, first) =>
      team.each('scatter', batch, (part, i) => [...own, ...part, shift, tableOf(first + i)]),
    );
    return ranges;
  }

  function* sort(ranges: Range[]): Pausable<void> {
    const isShort = ({ start, end, bits }: Range): boolean => end - start <= SHORT_LENGTH || bits === 0;
    yield* call.inBatches(ranges.filter(isShort), (batch) =>
      team.each('sortRange', batch, ({ start, end, bits, side }, i) => [
        ...arrays[side],
        start,
        end,
        bits,
        tableOf(TABLES * i),
        keys,
      ]),
    );
    for (const range of ranges) if (!isShort(range)) yield* sort(yield* split(range));
  }

  if (count > 0) yield* sort([{ start: 0, end: count, bits: 8 * keyBytes, side: 0 }]);
}
