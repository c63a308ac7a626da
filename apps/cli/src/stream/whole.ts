// For the jobs that need all of an array at once.
import { TrefoilError } from '@trefoil/core';
import { MAX_LENGTH } from '@trefoil/primitives';
import type { FileArray } from '../files/data-file.js';
import type { ArrayFile } from './array-file.js';
import { filledPlaces, withoutGaps } from './numbers.js';

/** The most bytes that a command keeps of one array. */
const MOST_BYTES = 2 ** 31;

export interface Whole {
  /** Without the gaps. */
  values: FileArray;
  /** With them. */
  count: number;
  /** Each value's index, if there may be gaps. */
  places?: Uint32Array;
  file: ArrayFile;
}

/** In C order, unless the file was opened for any. */
export async function readWhole(file: ArrayFile): Promise<Whole> {
  const gaps: Uint8Array[] = [];
  const parts: FileArray[] = [];
  let length = 0;
  for await (const chunk of file.chunks()) {
    const { values } = withoutGaps(chunk);
    if (chunk.gaps) gaps.push(chunk.gaps.slice());
    length += values.length;
    const most = Math.min(MAX_LENGTH, MOST_BYTES / values.BYTES_PER_ELEMENT);
    if ((file.header?.count ?? length) > most)
      throw new TrefoilError(
        'limit-exceeded',
        `this job keeps the whole array in memory, so it takes at most ${most} values`,
      );
    parts.push(values.slice());
  }
  const whole: FileArray = Reflect.construct(parts[0].constructor, [length]);
  for (const part of parts.reverse()) {
    length -= part.length;
    whole.set(part as never, length);
  }
  const places = gaps.length > 0 ? filledPlaces(Buffer.concat(gaps)) : undefined;
  return { values: whole, count: whole.length + file.gapCount, places, file };
}
