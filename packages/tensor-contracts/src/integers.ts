import type { Contract } from '@trefoil/oracle';
import { defineJob } from './job.js';

type Words<Name extends string> = Record<Name, Uint32Array>;

const EXACT = { isExact: true, length: 'count' };

export function createScanContract(): Contract<Words<'values'>, Words<'sums'>> {
  const mistakes = {
    inclusive: 'an inclusive scan',
    tiles: 'a scan of each tile of 256 by itself: the carry is lost',
    floats: 'a scan in f32',
  };
  return defineJob(
    { ...EXACT, name: 'scan', signature: 'values: u32[count] -> sums: u32[count]', mistakes },
    ({ values }, mistake) => {
      const truth = new Uint32Array(values.length);
      for (let [i, total] = [0, 0]; i < values.length; i++) {
        if (mistake === 'tiles' && i % 256 === 0) total = 0;
        truth[i] = mistake === 'inclusive' ? total + values[i] : total;
        total =
          mistake === 'floats' ? Math.fround(total + Math.fround(values[i])) : (total + values[i]) >>> 0;
      }
      return { sums: { truth } };
    },
  );
}

export function createSortContract(): Contract<
  Words<'keys' | 'values'>,
  Words<'sortedKeys' | 'sortedValues'>
> {
  const mistakes = {
    signed: 'a sort of the keys as signed integers',
    reversed: 'a sort that reverses equal keys',
    short: 'a sort by the low 24 bits alone',
    descending: 'a descending sort',
  };
  const signature =
    'keys: u32[count], values: u32[count] -> sortedKeys: u32[count], sortedValues: u32[count]';
  // Sorting is the slowest of the truths.
  return defineJob(
    { ...EXACT, name: 'sort', signature, mistakes, maxWork: 2 ** 22 + 2 ** 16 },
    ({ keys, values }, mistake) => {
      const rankOf = {
        signed: (key: number) => key ^ (2 ** 31),
        short: (key: number) => key % 2 ** 24,
        descending: (key: number) => ~key,
      }[mistake as 'short'];
      // A key above its index, so that the engine's own sort of numbers is stable.
      const words = new Uint32Array(2 * keys.length);
      for (let i = 0; i < keys.length; i++)
        [words[2 * i], words[2 * i + 1]] = [
          mistake === 'reversed' ? ~i : i,
          rankOf ? rankOf(keys[i]) : keys[i],
        ];
      new BigUint64Array(words.buffer).sort();
      const order = keys.map((_, i) => (mistake === 'reversed' ? ~words[2 * i] : words[2 * i]));
      return {
        sortedKeys: { truth: order.map((i) => keys[i]) },
        sortedValues: { truth: order.map((i) => values[i]) },
      };
    },
  );
}

export function createHistogramContract(): Contract<
  Words<'keys'> & { bucketCount: number },
  Words<'counts'>
> {
  const mistakes = {
    last: 'a count without the last key',
    short: 'counts that wrap at 2^16',
    byte: 'a count by the low byte of each key',
  };
  const signature = 'keys: u32[count] in [0, bucketCount - 1] -> counts: u32[bucketCount]';
  const work = ({ count, bucketCount }: Record<string, number>): number => count + 64 * bucketCount;
  return defineJob(
    { ...EXACT, name: 'histogram', signature, mistakes, work },
    ({ keys, bucketCount }, mistake) => {
      const truth = mistake === 'short' ? new Uint16Array(bucketCount) : new Uint32Array(bucketCount);
      for (const key of mistake === 'last' ? keys.subarray(0, -1) : keys)
        truth[mistake === 'byte' ? key % 256 : key]++;
      return { counts: { truth } };
    },
  );
}
