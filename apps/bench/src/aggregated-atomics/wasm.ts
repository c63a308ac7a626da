import { bucketCounts, bucketize, filter, histogram } from '@trefoil/aggregated-atomics';
import {
  generateKeys,
  generateValues,
  judgeBuckets,
  judgeCounts,
  judgeFilter,
  judgeHistogram,
} from '@trefoil/aggregated-atomics/oracle';
import * as reference from '@trefoil/aggregated-atomics/reference';
import type { Failure } from '@trefoil/oracle';
import { type Row, remembering, type Suite, timeContenders } from '../measurement.js';

const COUNT = 2 ** 24;
const BUCKETS = 256;
const WASM = { backend: 'wasm', workers: 1 } as const;

function loopFilter(values: Int32Array, kept: Int32Array): Int32Array {
  let length = 0;
  for (let i = 0; i < values.length; i++) if (values[i] > 0) kept[length++] = values[i];
  return kept.subarray(0, length);
}

export const atomicsOnWasm: Suite = {
  name: 'aggregated-atomics-wasm',
  async run({ samples }): Promise<Row[]> {
    const compare = async <Result>(
      job: string,
      ours: () => Promise<Result>,
      [name, run]: [string, () => Result],
      judgeAnew: (result: Result) => Failure[],
    ): Promise<Row> => {
      const judge = remembering(judgeAnew);
      const contenders = [
        { name: 'wasm', run: ours, judge },
        { name, run, judge },
      ];
      const [wasm, peer] = await timeContenders<Result>(contenders, samples);
      return { job, bytes: 4 * COUNT, ours: wasm, peer };
    };

    const values = generateValues('i32', 'bits', COUNT, 1) as Int32Array;
    const [into, loopInto] = [new Int32Array(COUNT), new Int32Array(COUNT)];
    const judgeKept = (kept: Int32Array): Failure[] => judgeFilter(values, { gt: 0 }, {}, kept);
    const filters = [
      await compare<Int32Array>(
        'filter, 2^24 i32, half kept, into a reused array',
        () => filter(values, { gt: 0 }, { ...WASM, into }),
        ['JS loop', () => loopFilter(values, loopInto)],
        judgeKept,
      ),
      await compare<Int32Array>(
        'filter, 2^24 i32, half kept, into a new array',
        () => filter(values, { gt: 0 }, WASM),
        ['JS loop', () => loopFilter(values, new Int32Array(COUNT)).slice()],
        judgeKept,
      ),
    ];

    const keys = generateKeys('uniform', COUNT, BUCKETS, 1);
    const floats = generateValues('f32', 'normal', COUNT, 1);
    const bins = { bins: BUCKETS, range: [-4000, 4000] } as const;
    return [
      ...filters.map((row) => ({ ...row, target: 7 })),
      await compare(
        `bucketCounts, 2^24 keys, ${BUCKETS} buckets`,
        () => bucketCounts(keys, BUCKETS, WASM),
        ['reference', () => reference.bucketCounts(keys, BUCKETS)],
        (counts) => judgeCounts(keys, BUCKETS, counts),
      ),
      await compare(
        `histogram, 2^24 f32, ${BUCKETS} bins`,
        () => histogram(floats, { ...bins, ...WASM }),
        ['reference', () => reference.histogram(floats, bins)],
        (result) => judgeHistogram(floats, bins, result),
      ),
      // Last, because growing the memory would slow the loops above.
      await compare(
        `bucketize, 2^24 keys, ${BUCKETS} buckets`,
        () => bucketize(keys, BUCKETS, WASM),
        ['reference', () => reference.bucketize(keys, BUCKETS)],
        (buckets) => judgeBuckets(keys, BUCKETS, {}, buckets),
      ),
    ];
  },
};
