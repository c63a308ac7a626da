// Reduces a file chunk by chunk, on each backend.
import type { NumericArray, Options } from '@trefoil/core';
import type { Expectation } from '@trefoil/oracle';
import type { Operation as AnyOperation, SumOptions, VarianceOptions } from '@trefoil/reduction';
import { Accumulator, argmax, argmin, max, mean, min, sum, variance } from '@trefoil/reduction';
import type { Run } from '../compute.js';
import type { FileArray } from '../data-file.js';
import type { ArrayFile, Place } from './array-file.js';
import type { Lane } from './lane.js';
import { asNumbers, countNaN, isWide, wordsOf } from './numbers.js';

export type Operation = Exclude<AnyOperation, 'dot'>;
type Value = number | bigint;

export const FUNCTIONS: Readonly<
  Record<Operation, (values: NumericArray, options: object) => Promise<Value>>
> = { sum, min, max, argmin, argmax, mean, variance };

export async function reduceFile(
  file: ArrayFile,
  lanes: readonly Lane[],
  operation: Operation,
  settings: SumOptions & VarianceOptions,
): Promise<{ runs: Run<Value>[]; count: number; skipped: number }> {
  // The library has no 64-bit integers, so their sum is made of the sums of their low and their high words.
  const adapt = (data: FileArray, place: Place): NumericArray[] =>
    isWide(data) && operation === 'sum' ? wordsOf(data) : [asNumbers(data, place)];
  const totals = lanes.map((): { result(): Value }[] => []);
  let [count, skipped] = [0, 0];
  for await (const chunk of file.chunks(adapt)) {
    const nanCount = settings.skipNaN ? countNaN(chunk.values[0]) : 0;
    const indexOf = file.fortranAxes && chunk.indexOf;
    for (const [word, values] of chunk.values.entries()) {
      // The truth costs more than any result, so the lanes share it.
      let expectation: Expectation | undefined;
      const judge = async (result: Value) => {
        const [{ judgeNumber }, { expectationOf }] = [
          await import('@trefoil/oracle'),
          await import('@trefoil/reduction/oracle'),
        ];
        expectation ??= expectationOf(operation, [values], settings);
        return judgeNumber(operation, expectation, result);
      };
      const call = (where: Options): Promise<Value> =>
        FUNCTIONS[operation](values, { ...settings, ...where });
      for (const [i, lane] of lanes.entries()) {
        if (chunk.isWhole) {
          const value = await lane.call(chunk, call, judge);
          totals[i][word] = { result: () => value };
          continue;
        }
        const part = new Accumulator(operation, settings);
        const isJudged = values.length > nanCount;
        await lane.call(
          chunk,
          (where) => part.add(values, { ...where, indexOf }),
          // Indices in another order are not those of the chunk.
          async () => (isJudged ? judge(indexOf ? await call(lane.options) : part.result()) : []),
        );
        totals[i][word] ??= new Accumulator(operation, settings);
        (totals[i][word] as Accumulator).merge(part);
      }
    }
    [count, skipped] = [count + chunk.values[0].length, skipped + nanCount];
  }
  const resultOf = ([low, high]: { result(): Value }[]): Value =>
    high ? BigInt(low.result()) + (BigInt(high.result()) << 32n) : low.result();
  return { runs: lanes.map((lane, i) => lane.finish(resultOf(totals[i]))), count, skipped };
}
