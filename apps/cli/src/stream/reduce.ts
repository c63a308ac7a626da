// Reduces a file chunk by chunk, on each backend.

import type { Options } from '@trefoil/core';
import { once } from '@trefoil/core/internal';
import type { Failure } from '@trefoil/oracle';
import { gather } from '@trefoil/primitives/reference';
import type { Operation as AnyOperation, SumOptions, VarianceOptions } from '@trefoil/reduction';
import { Accumulator, argmax, argmin, max, mean, min, sum, variance } from '@trefoil/reduction';
import type { Run } from '../compute/compute.js';
import type { FileArray } from '../files/data-file.js';
import type { ArrayFile } from './array-file.js';
import type { BackendRun } from './backend-run.js';
import { countNaN, withoutGaps } from './numbers.js';

export type Operation = Exclude<AnyOperation, 'dot'>;
type Value = number | bigint;
/** `line` is that of an index's element, in text. */
export type Reduced = { value: Value; line?: number };
type Settings = SumOptions & VarianceOptions;

export const FUNCTIONS: Readonly<Record<Operation, (values: FileArray, options: object) => Promise<Value>>> =
  { sum, min, max, argmin, argmax, mean, variance };

/** The truth costs more than any result, so the backends share it. With `indexOf`, it is of the chunk in C order. */
function judgeOf(
  operation: Operation,
  values: FileArray,
  settings: Settings,
  indexOf?: (at: number) => number,
): (result: Value) => Promise<Failure[]> {
  const truthOf = once(async () => {
    const { expectationOf } = await import('@trefoil/reduction/oracle');
    if (!indexOf) return expectationOf(operation, [values], settings);
    const indices = new Float64Array(values.length).map((_, at) => indexOf(at));
    const order = Uint32Array.from(indices.keys()).sort((a, b) => indices[a] - indices[b]);
    const own = expectationOf(operation, [gather(values, order)], settings);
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
): Promise<{ runs: Run<Reduced>[]; count: number; skipped: number }> {
  const totals: { result(): Value }[] = [];
  let [count, skipped] = [0, 0];
  const lines: (number | undefined)[] = [];
  for await (const stored of file.chunks()) {
    const chunk = withoutGaps(stored);
    const { values } = chunk;
    const nanCount = settings.skipNaN ? countNaN(values) : 0;
    // Only an extremum minds the order.
    const indexOf = /min|max/.test(operation) && (file.fortranAxes || chunk.gaps) ? chunk.indexOf : undefined;
    const judge = judgeOf(operation, values, settings, indexOf);
    // A variance's mean also enters the merged result.
    const judgeMean = judgeOf('mean', values, { exact: true, skipNaN: settings.skipNaN });
    const call = (where: Options): Promise<Value> => FUNCTIONS[operation](values, { ...settings, ...where });
    for (const [i, backendRun] of backendRuns.entries()) {
      if (chunk.isWhole && !chunk.gaps) {
        const value = await backendRun.call(chunk, call, judge);
        totals[i] = { result: () => value };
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
      totals[i] ??= new Accumulator(operation, settings);
      (totals[i] as Accumulator).merge(part);
    }
    [count, skipped] = [count + values.length, skipped + nanCount];
    if (!chunk.lines || !operation.startsWith('arg') || values.length === nanCount) continue;
    for (const [i, total] of totals.entries())
      lines[i] = chunk.lines[Number(total.result()) - chunk.start] ?? lines[i];
  }
  // An extremum is a number in JSON up to 2^53.
  const shown = (value: Value): Value =>
    typeof value === 'bigint' && operation !== 'sum' && Number.isSafeInteger(Number(value))
      ? Number(value)
      : value;
  return {
    runs: backendRuns.map((backendRun, i) =>
      backendRun.finish({ value: shown(totals[i].result()), line: lines[i] }),
    ),
    count: count + file.gapCount,
    skipped: skipped + file.gapCount,
  };
}
