// The CUDA sample compares only counts and maxima. This checks the contents too, in any order.
import type { Buckets } from '../types.js';
import { BUCKETS, type Input, LOWEST } from './input.js';
import type { Outputs, Variant } from './variant.js';

export interface Summary {
  count: number;
  keptSum: number;
  bucketCounts: number[];
  maxima: number[];
}

function tally(keys: Int32Array): number[] {
  const counts = new Uint32Array(BUCKETS);
  for (let i = 0; i < keys.length; i++) counts[keys[i]]++;
  return [...counts];
}

function sizesOf({ offsets }: Buckets): number[] {
  return Array.from(offsets.subarray(1), (end, bucket) => end - offsets[bucket]);
}

function differ(name: string, got: readonly number[], right: readonly number[]): string | undefined {
  return got.join() === right.join()
    ? undefined
    : `${name} ${got.join(', ')}, but must be ${right.join(', ')}`;
}

function faultOfFilter(kept: Int32Array, counts: number[]): string | undefined {
  const right = [0, ...counts.slice(1)];
  const length = right.reduce((total, count) => total + count);
  return (
    differ('the number kept is', [kept.length], [length]) ?? differ('0 to 4 are kept', tally(kept), right)
  );
}

function faultOfBuckets(buckets: Buckets, keys: Int32Array, counts: number[]): string | undefined {
  const { offsets, indices } = buckets;
  const fault = differ('the buckets hold', sizesOf(buckets), counts);
  if (fault) return fault;
  const isSeen = new Uint8Array(keys.length);
  for (let bucket = 0; bucket < BUCKETS; bucket++) {
    for (let place = offsets[bucket]; place < offsets[bucket + 1]; place++) {
      const index = indices[place];
      if (keys[index] !== bucket) return `bucket ${bucket} holds index ${index}, whose key is ${keys[index]}`;
      if (isSeen[index]++ > 0) return `bucket ${bucket} holds index ${index} twice`;
    }
  }
  return undefined;
}

/** Gives what finds each part's fault, if it has one. */
export function createCheck({
  keys,
  values,
}: Input): (variant: Variant) => Record<keyof Outputs, string | undefined> {
  const counts = tally(keys);
  const largest = new Int32Array(BUCKETS).fill(LOWEST);
  for (let i = 0; i < keys.length; i++) if (values[i] > largest[keys[i]]) largest[keys[i]] = values[i];
  return ({ filter, buckets, maxima }) => ({
    filter: faultOfFilter(filter.result, counts),
    buckets: faultOfBuckets(buckets.result, keys, counts),
    maxima: differ('the maxima are', [...maxima.result], [...largest]),
  });
}

export function summarise({ filter, buckets, maxima }: Variant): Summary {
  return {
    count: filter.result.length,
    keptSum: tally(filter.result).reduce((total, count, key) => total + count * key, 0),
    bucketCounts: sizesOf(buckets.result),
    maxima: [...maxima.result],
  };
}
