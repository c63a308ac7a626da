// For the jobs that need all of an array at once.
import { TrefoilError } from '@trefoil/core';
import { MAX_LENGTH } from '@trefoil/primitives';
import type { FileArray } from '../files/data-file.js';
import type { ArrayFile } from './array-file.js';
import { isFloat } from './numbers.js';

/** The most bytes that a command keeps of one array. */
const MOST_BYTES = 2 ** 31;

/** In C order, unless the file was opened for any. */
export async function readWhole(file: ArrayFile): Promise<FileArray> {
  const parts: FileArray[] = [];
  let length = 0;
  for await (const { values } of file.chunks((data) => data.slice())) {
    length += values.length;
    const most = Math.min(MAX_LENGTH, MOST_BYTES / values.BYTES_PER_ELEMENT);
    if ((file.header?.count ?? length) > most)
      throw new TrefoilError(
        'limit-exceeded',
        `this job keeps the whole array in memory, so it takes at most ${most} values`,
      );
    parts.push(values);
  }
  const whole: FileArray = Reflect.construct(parts[0].constructor, [length]);
  for (const part of parts.reverse()) {
    length -= part.length;
    whole.set(part as never, length);
  }
  return whole;
}

export function withoutNaN(values: FileArray): FileArray {
  return isFloat(values) ? values.filter((value) => !Number.isNaN(value)) : values;
}
