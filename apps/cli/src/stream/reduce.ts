// Reduces a file chunk by chunk, on each backend.
import type { NumericArray, Options } from '@trefoil/core';
import { once } from '@trefoil/core/internal';
import type { Failure } from '@trefoil/oracle';
import type { Operation as AnyOperation, SumOptions, VarianceOptions } from '@trefoil/reduction';
import { Accumulator, argmax, argmin, max, mean, min, sum, variance } from '@trefoil/reduction';
import type { Run } from '../compute/compute.js';
import type { FileArray } from '../files/data-file.js';
import type { ArrayFile, Place } from './array-file.js';
import type { BackendRun } from './backend-run.js';
import { asNumbers, countNaN, isWide, wordsOf } from './numbers.js';

export type Operation = Exclude<AnyOperation, 'dot'>;
type Value = number | bigint;
type Settings = SumOptions & VarianceOptions;

export const FUNCTIONS: Readonly<
  Record<Operation, (values: NumericArray, options: object) => Promise<Value>>
> = { sum, min, max, argmin, argmax, mean, variance };

/** The truth costs more than any result, so the backends share it. With `indexOf`, it is of the chunk in C order. */
function judgeOf(
  operation: Operation,
  values: NumericArray,
  settings: Settings,
  indexOf?: (at: number) => number,
): (result: Value) => Promise<Failure[]> {
  const truthOf = once(async () => {
    const { expectationOf } = await import('@trefoil/reduction/oracle');
    if (!indexOf) return expectationOf(operation, [values], settings);
    const indices = Float64Array.from(values, (_, at) => indexOf(at));
    const order = Uint32Array.from(indices.keys()).sort((a, b) => indices[a] - indices[b]);
    const own = expectationOf(operation, [values.map((_, i) => values[order[i]])], settings);
    return operation.startsWith('arg') && own.kind === 'identical'
      ? { ...own, value: indices[order[Number(own.value)]] }
      : own;
  });
  return async (result) => (await import('@trefoil/oracle')).judgeNumber(operation, await truthOf(), result);
}

export async function reduceFile(
  file: ArrayFile,
  backendRuns: readonly BackendRun[],
  operation: Operation,
  settings: Settings,
): Promise<{ runs: Run<Value>[]; count: number; skipped: number }> {
  // The library has no 64-bit integers, so their sum is made of the sums of their low and their high words.
  const adapt = (data: FileArray, place: Place): NumericArray[] =>
    isWide(data) && operation === 'sum' ? wordsOf(data) : [asNumbers(data, place)];
  const totals = backendRuns.map((): { result(): Value }[] => []);
  let [count, skipped] = [0, 0];
  for await (const chunk of file.chunks(adapt)) {
    const nanCount = settings.skipNaN ? countNaN(chunk.values[0]) : 0;
    // Only an extremum minds the order.
    const indexOf = /min|max/.test(operation) && file.fortranAxes ? chunk.indexOf : undefined;
    for (const [word, values] of chunk.values.entries()) {
      const judge = judgeOf(operation, values, settings, indexOf);
      // A variance's mean also enters the merged result.
      const judgeMean = judgeOf('mean', values, { exact: true, skipNaN: settings.skipNaN });
      const call = (where: Options): Promise<Value> =>
        FUNCTIONS[operation](values, { ...settings, ...where });
      for (const [i, backendRun] of backendRuns.entries()) {
        if (chunk.isWhole) {
          const value = await backendRun.call(chunk, call, judge);
          totals[i][word] = { result: () => value };
          continue;
        }
        const part = new Accumulator(operation, settings);

        await backendRun.call(
          chunk,
          (where) => part.add(values, { ...where, indexOf }),
          async () => [
            ...(values.length > nanCount ? await judge(part.result()) : []),
            ...(operation === 'variance' ? await judgeMean(part.mean()) : []),
          ],
        );
        totals[i][word] ??= new Accumulator(operation, settings);
        (totals[i][word] as Accumulator).merge(part);
      }
    }
    [count, skipped] = [count + chunk.values[0].length, skipped + nanCount];
  }
  const resultOf = ([low, high]: { result(): Value }[]): Value =>
    high ? BigInt(low.result()) + (BigInt(high.result()) << 32n) : low.result();
  return { runs: backendRuns.map((backendRun, i) => backendRun.finish(resultOf(totals[i]))), count, skipped };
}
