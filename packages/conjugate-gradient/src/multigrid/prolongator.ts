// P = (I − ω A) T, where T gives each aggregate its piece of the vector that A nearly annihilates.
import { type Aggregates, LEFT_OUT } from './aggregate.js';
import type { Sparse } from './sparse.js';

/** The one entry in each row of T, whose columns have length 1; and what they were divided by. */
export function tentative(
  { count, numbers }: Aggregates,
  smoothVector: Float64Array,
): { entries: Float64Array; lengths: Float64Array } {
  const lengths = new Float64Array(count);
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] !== LEFT_OUT) lengths[numbers[row]] += smoothVector[row] * smoothVector[row];
  }
  for (let i = 0; i < count; i++) lengths[i] = Math.sqrt(lengths[i]) || 1;
  const entries = new Float64Array(numbers.length);
  for (let row = 0; row < numbers.length; row++) {
    if (numbers[row] !== LEFT_OUT) entries[row] = smoothVector[row] / lengths[numbers[row]];
  }
  return { entries, lengths };
}

/** With an `omega` of 0 this is T. A weak link counts towards the row's own aggregate, which keeps P sparse. */
export function prolongatorOf(
  { rowCount, rowOffsets: offsets, columns: neighbours, values: links }: Sparse,
  { count: columnCount, numbers, thresholds }: Aggregates,
  { entries, lengths }: ReturnType<typeof tentative>,
  omega: number,
): Sparse {
  const rowOffsets = new Uint32Array(rowCount + 1);
  const columns = new Uint32Array(neighbours.length + rowCount);
  const values = new Float64Array(columns.length);
  const places = new Uint32Array(columnCount);
  let count = 0;
  for (let row = 0; row < rowCount; row++) {
    const own = numbers[row];
    if (own !== LEFT_OUT) {
      const start = count++;
      places[own] = start;
      columns[start] = own;
      values[start] = entries[row];
      for (let k = offsets[row], end = omega > 0 ? offsets[row + 1] : k; k < end; k++) {
        const other = numbers[neighbours[k]];
        if (other === LEFT_OUT) continue;
        const term = -omega * links[k] * entries[neighbours[k]];
        const place = places[other];
        if (Math.abs(links[k]) < thresholds[row]) {
          values[start] += (term * lengths[other]) / lengths[own];
        } else if (place >= start && columns[place] === other) {
          values[place] += term;
        } else {
          places[other] = count;
          columns[count] = other;
          values[count++] = term;
        }
      }
    }
    rowOffsets[row + 1] = count;
  }
  return {
    rowCount,
    columnCount,
    rowOffsets,
    columns: columns.subarray(0, count),
    values: values.subarray(0, count),
  };
}
