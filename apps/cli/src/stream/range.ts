// A histogram with no range takes two passes: one to find the least and the greatest value, and one to count.

import { isBigIntArray } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { ColumnFlags, FileArray } from '../files/data-file.js';
import { nameOf } from '../files/read.js';
import { progressBar } from '../show/progress-bar.js';
import { type ArrayFile, type Chunk, type Place, withArrayFile } from './array-file.js';
import { withoutGaps } from './numbers.js';
import { readAt, Scratch } from './scratch.js';

/** `ends` holds the file's least and greatest value, in its own type. A file of one chunk needs none, unless it has 64-bit integers. */
export type CountChunks = (
  chunks: AsyncIterable<Chunk<FileArray>> | Iterable<Chunk<FileArray>>,
  ends?: FileArray,
) => Promise<void>;

class Range {
  low: number | bigint = Number.POSITIVE_INFINITY;
  high: number | bigint = Number.NEGATIVE_INFINITY;

  add(values: FileArray, { indexOf, gaps }: Place, skipNan: boolean): void {
    let { low, high } = this;
    for (let i = 0; i < values.length; i++) {
      const value = values[i];
      if (value >= low && value <= high) continue;
      if (gaps?.[i]) continue;
      if (Number.isFinite(Number(value))) {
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
  endsLike(values: FileArray): FileArray {
    const array = values.constructor as new (ends: (number | bigint)[]) => FileArray;
    return new array(this.low <= this.high ? [this.low, this.high] : []);
  }
}

function bytesOf({ buffer, byteOffset, byteLength }: FileArray): Uint8Array {
  return new Uint8Array(buffer, byteOffset, byteLength);
}

/** Reads the chunks back through `buffer`, which has their type and length. */
function* replay(scratch: Scratch, buffer: FileArray): Generator<Chunk<FileArray>> {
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
  const adapt = (data: FileArray, place: Place): FileArray => {
    range.add(data, place, file.skipsNaN);
    return data;
  };
  let first: FileArray | undefined;
  let scratch: Scratch | undefined;
  try {
    for await (const chunk of file.chunks(adapt)) {
      if (chunk.isWhole)
        return await count([chunk], isBigIntArray(chunk.values) ? range.endsLike(chunk.values) : undefined);
      first ??= chunk.values.slice();
      if (file.isOnDisk) continue;
      const purpose = `${nameOf(path)} can be read only once, so without --range it`;
      scratch ??= await Scratch.create(purpose, (file.header?.count ?? 0) * first.BYTES_PER_ELEMENT);
      scratch.write(bytesOf(withoutGaps(chunk).values));
    }
    const buffer = first as FileArray;
    const ends = range.endsLike(buffer);
    if (scratch) return await count(replay(scratch, buffer), ends);
    const plan = { anyOrder: true, label: 'counting', quiet: true };
    await withArrayFile(path, flags, plan, (again) => count(again.chunks(), ends));
  } finally {
    scratch?.close();
  }
}
