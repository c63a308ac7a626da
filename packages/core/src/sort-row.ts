/** Up to here, insertion costs less than the radix sort's four tables of counts. */
const SHORT_ROW = 128;

function insertionSort(columns: Uint32Array, values: Float64Array, start: number, end: number): void {
  for (let k = start + 1; k < end; k++) {
    const column = columns[k];
    const value = values[k];
    let at = k;
    for (; at > start && columns[at - 1] > column; at--) {
      columns[at] = columns[at - 1];
      values[at] = values[at - 1];
    }
    columns[at] = column;
    values[at] = value;
  }
}

/** One counting sort for each byte. The passes are even in number, so the last lands in the caller's arrays. */
function radixSort(rowColumns: Uint32Array, rowValues: Float64Array): void {
  const { length } = rowColumns;
  let [columns, nextColumns]: Uint32Array[] = [rowColumns, new Uint32Array(length)];
  let [values, nextValues]: Float64Array[] = [rowValues, new Float64Array(length)];
  const starts = new Uint32Array(257);
  for (let shift = 0; shift < 32; shift += 8) {
    starts.fill(0);
    for (let k = 0; k < length; k++) starts[((columns[k] >>> shift) & 255) + 1]++;
    for (let digit = 1; digit < 256; digit++) starts[digit] += starts[digit - 1];
    for (let k = 0; k < length; k++) {
      const at = starts[(columns[k] >>> shift) & 255]++;
      nextColumns[at] = columns[k];
      nextValues[at] = values[k];
    }
    [columns, nextColumns, values, nextValues] = [nextColumns, columns, nextValues, values];
  }
}

/** A stable sort by column of the entries from `start` up to `end`, in linear time. */
export function sortRow(columns: Uint32Array, values: Float64Array, start: number, end: number): void {
  let k = start + 1;
  while (k < end && columns[k - 1] <= columns[k]) k++;
  if (k >= end) return;
  if (end - start <= SHORT_ROW) insertionSort(columns, values, start, end);
  else radixSort(columns.subarray(start, end), values.subarray(start, end));
}
