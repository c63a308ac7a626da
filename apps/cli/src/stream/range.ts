// A histogram with no range takes two passes: one to find the least and the greatest value, and one to count.

import type { NumericArray } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { ColumnFlags, FileArray } from '../files/data-file.js';
import { nameOf } from '../files/read.js';
import { progressBar } from '../show/progress-bar.js';
import { type ArrayFile, type Chunk, type Place, withArrayFile } from './array-file.js';
import { asNumbers } from './numbers.js';
import { readAt, Scratch } from './scratch.js';

/** `ends` holds the file's least and greatest value, in its own type. A file of one chunk needs none. */
export type CountChunks = (
  chunks: AsyncIterable<Chunk<NumericArray>> | Iterable<Chunk<NumericArray>>,
  ends?: NumericArray,
) => Promise<void>;

class Range {
  low: number = Number.POSITIVE_INFINITY;
  high: number = Number.NEGATIVE_INFINITY;

  add(values: NumericArray, { indexOf }: Place, skipNan: boolean | undefined): void {
    let { low, high } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value >= low && value <= high) continue;
      if (Number.isFinite(value)) {
        if (value < low) low = value;
        if (value > high) high = value;
      } else if (!(skipNan && Number.isNaN(value))) {
        const advice = `give --range${Number.isNaN(value) ? ', or leave it out with --skip-nan' : ''}`;
        throw refusal(`the value at index ${indexOf(i)} is ${value}, so the values have no range; ${advice}`);
      }
    }
    [this.low, this.high] = [low, high];
  }

  /** Empty if there was no number. */
  endsLike(values: NumericArray): NumericArray {
    const array = values.constructor as new (ends: number[]) => NumericArray;
    return new array(this.low <= this.high ? [this.low, this.high] : []);
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: NumericArray): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Reads the chunks back through `buffer`, which has their type and length. */
function* replay(scratch: Scratch, buffer: NumericArray): Generator<Chunk<NumericArray>> {
  const itemBytes = buffer.BYTES_PER_ELEMENT;
  const count = scratch.size / itemBytes;
  const show = progressBar('counting', scratch.size);
  for (let start = 0; start < count; start += buffer.length) {
    const values = buffer.subarray(0, count - start);
    readAt(scratch.descriptor, bytesOf(values), start * itemBytes);
    yield {
      values,
      start,
      isLast: start + values.length === count,
      isWhole: false,
      indexOf: (at) => start + at,
    };
    show(start * itemBytes);
  }
}

/** A file is opened again for the second pass. What comes from a pipe is kept in a temporary file. */
export async function inTwoPasses(
  path: string,
  flags: ColumnFlags,
  file: ArrayFile,
  count: CountChunks,
): Promise<void> {
  const range = new Range();
  const adapt = (data: FileArray, place: Place): NumericArray => {
    const values = asNumbers(data, place);
    range.add(values, place, flags.skipNan);
    return values;
  };
  let first: NumericArray | undefined;
  let scratch: Scratch | undefined;
  try {
    for await (const chunk of file.chunks(adapt)) {
      if (chunk.isWhole) return await count([chunk]);
      first ??= chunk.values.slice();
      if (file.isOnDisk) continue;
      const purpose = `${nameOf(path)} can be read only once, so without --range it`;
      scratch ??= await Scratch.create(purpose, (file.header?.count ?? 0) * first.BYTES_PER_ELEMENT);
      scratch.write(bytesOf(chunk.values));
    }
    const buffer = first as NumericArray;
    const ends = range.endsLike(buffer);
    if (scratch) return await count(replay(scratch, buffer), ends);
    const plan = { anyOrder: true, label: 'counting', quiet: true };
    await withArrayFile(path, flags, plan, (again) => count(again.chunks(asNumbers), ends));
  } finally {
    scratch?.close();
  }
}
