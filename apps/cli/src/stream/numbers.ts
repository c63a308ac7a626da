// Missing values: NaN among floats, and gaps among 64-bit integers.
import { gather } from '@trefoil/primitives/reference';
import type { FileArray } from '../files/data-file.js';
import type { Chunk } from './array-file.js';

export function isFloat(values: FileArray): values is Float32Array | Float64Array {
  return values instanceof Float32Array || values instanceof Float64Array;
}

export function countNaN(values: FileArray): number {
  if (!isFloat(values)) return 0;
  let count = 0;
  for (let i = 0; i < values.length; i++) if (Number.isNaN(values[i])) count++;
  return count;
}

export function withoutNaN(values: FileArray): FileArray {
  return isFloat(values) ? values.filter((value) => !Number.isNaN(value)) : values;
}

/** The places that are no gap. */
export function filledPlaces(gaps: Uint8Array): Uint32Array {
  return new Uint32Array(gaps.length).map((_, at) => at).filter((at) => gaps[at] === 0);
}

/** Each element keeps its index in the file. */
export function withoutGaps(chunk: Chunk<FileArray>): Chunk<FileArray> {
  if (!chunk.gaps) return chunk;
  const places = filledPlaces(chunk.gaps);
  return { ...chunk, values: gather(chunk.values, places), indexOf: (at) => chunk.indexOf(places[at]) };
}
