// An array of any class, as the words that the fast backends move.
import { anyTypeOf, type IntegerArray, TrefoilError } from '@trefoil/core';
import { bytesOf, checkStillThere, invalidArgument, tagOf } from '@trefoil/core/internal';
import { type AnyArray, type KeyType, MAX_LENGTH, type ScanOperation } from './types.js';

/** What a plan is made for. */
export interface Shape {
  type: KeyType;
  count: number;
}

export interface Column extends Shape {
  array: AnyArray;
}

/** Its bits. Integers of under 32 bits are left as they are, and widen or wrap as they are copied. */
export function wordsOf(array: AnyArray): IntegerArray {
  // A detached buffer allows no view.
  if (array.length === 0) return new Uint32Array();
  const { buffer, byteOffset, byteLength } = array;
  if (tagOf(array) === 'Uint8ClampedArray') return new Uint8Array(buffer, byteOffset, byteLength);
  return array.BYTES_PER_ELEMENT < 4
    ? (array as IntegerArray)
    : new Uint32Array(buffer, byteOffset, byteLength / 4);
}

export function columnOf(name: string, given: unknown): Column {
  const array = given as AnyArray;
  if (name === 'indices' && Array.isArray(given))
    throw invalidArgument(name, given, 'a typed array of integers; convert it with Uint32Array.from');
  const type = anyTypeOf(array, name);
  if (array.length > MAX_LENGTH) {
    throw new TrefoilError(
      'limit-exceeded',
      `${name} has ${array.length} elements, but may have at most ${MAX_LENGTH}`,
    );
  }
  return { type, count: array.length, array };
}

/** What an exclusive scan starts with: 0, or the value that no element of the class can beat. */
export function identityOf({ type, array }: Column, op: ScanOperation): number | bigint {
  if (type[0] === 'f') return { sum: 0, min: Number.POSITIVE_INFINITY, max: Number.NEGATIVE_INFINITY }[op];
  const span = 1n << BigInt(8 * array.BYTES_PER_ELEMENT);
  const least = type[0] === 'i' ? -span / 2n : 0n;
  const identity = { sum: 0n, min: least + span - 1n, max: least }[op];
  return type.endsWith('64') ? identity : Number(identity);
}

/** Indices as u32. One that does not fit stays out of range. */
export function narrowed(indices: Column): Column {
  if (bytesOf(indices.type) === 4) return indices;
  checkStillThere(indices.array, indices.count);
  const [words, array] = [wordsOf(indices.array), new Uint32Array(indices.count)];
  for (let i = 0; i < array.length; i++) array[i] = words[2 * i + 1] === 0 ? words[2 * i] : MAX_LENGTH;
  return { type: 'u32', count: array.length, array };
}

export function columnsOf(job: object): Column[] {
  return Object.values(job).filter((field) => typeof field === 'object' && 'array' in field);
}

/** Stands for the class of indices and offsets. */
export const INDICES: Column & { array: Uint32Array } = { type: 'u32', count: 0, array: new Uint32Array() };
