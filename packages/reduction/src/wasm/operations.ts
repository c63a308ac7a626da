// Each operation runs its kernel and folds the blocks' records in order.
import { hostView } from '@trefoil/runtime-wasm/internal';
import { spreadOverZero } from '../cpu/no-freedom.js';
import { shrink, withoutOverflow } from '../cpu/overflow.js';
import { roundOnce } from '../cpu/rounding.js';
import { extremumOfNothing } from '../job.js';
import type { Blocks, WasmJob } from './blocks.js';
import { exactTotal } from './exact.js';

function sumBlocks(blocks: Blocks, job: WasmJob, shrunk: boolean, read: (at: number) => void): void {
  const { kernels } = blocks;
  blocks.reduce(
    job,
    shrunk,
    (type, [values], end, records) => kernels.sumBlocks(type, values, 0, end, job.skipNaN, records),
    read,
  );
}

function dotBlocks(blocks: Blocks, job: WasmJob, shrunk: boolean, read: (at: number) => void): void {
  const { kernels } = blocks;
  blocks.reduce(
    job,
    shrunk,
    (type, [a, b], end, records) => kernels.dotBlocks(type, a, b, 0, end, job.skipNaN, records),
    read,
  );
}

export function integerSum(blocks: Blocks, job: WasmJob): bigint {
  const { integers } = blocks;
  let sum = 0n;
  sumBlocks(blocks, job, false, (at) => {
    sum += integers[at];
  });
  return sum;
}

export function integerDot(blocks: Blocks, job: WasmJob): bigint {
  const { integers } = blocks;
  let sum = 0n;
  dotBlocks(blocks, job, false, (at) => {
    sum += integers[at] + (integers[at + 1] << 32n);
  });
  return sum;
}

function floatTotal(blocks: Blocks, job: WasmJob, shrunk: boolean): { sum: number; kept: number } {
  const { floats } = blocks;
  const total = { sum: 0, kept: 0 };
  sumBlocks(blocks, job, shrunk, (at) => {
    total.sum += floats[at];
    total.kept += floats[at + 1];
  });
  return total;
}

export function floatSumOrMean(blocks: Blocks, job: WasmJob): number {
  const isMean = job.operation === 'mean';
  const exact = job.exact ? exactTotal(blocks, job) : undefined;
  if (exact) {
    if (!isMean) return roundOnce(exact.integer, exact.exponent, 1);
    return roundOnce(
      exact.integer,
      exact.exponent,
      job.skipNaN ? floatTotal(blocks, job, false).kept : job.count,
    );
  }
  return withoutOverflow(job.type, 1, (shrunk) => {
    const { sum, kept } = floatTotal(blocks, job, shrunk);
    return isMean ? sum / kept : sum;
  });
}

export function floatDot(blocks: Blocks, job: WasmJob): number {
  const { floats } = blocks;
  return withoutOverflow(job.type, 2, (shrunk) => {
    let sum = 0;
    dotBlocks(blocks, job, shrunk, (at) => {
      sum += floats[at];
    });
    return sum;
  });
}

/** The spread within the blocks plus the spread of their means, all measured from the first number. */
export function variance(blocks: Blocks, job: WasmJob): number {
  const { floats, kernels } = blocks;
  const first = hostView(job.inputs[0]).find((value) => !Number.isNaN(value)) ?? 0;
  let divisor = 0;
  const result = withoutOverflow(job.type, 2, (shrunk) => {
    const origin = shrunk ? shrink(first) : first;
    const groups: { mean: number; kept: number }[] = [];
    let [sum, kept, squares] = [0, 0, 0];
    blocks.reduce(
      job,
      shrunk,
      (type, [values], end, records) =>
        kernels.momentBlocks(type, values, 0, end, job.skipNaN, origin, records),
      (at) => {
        if (floats[at + 1] > 0) groups.push({ mean: floats[at], kept: floats[at + 1] });
        sum += floats[at] * floats[at + 1];
        kept += floats[at + 1];
        squares += floats[at + 2];
      },
    );
    for (const group of groups) {
      const deviation = group.mean - sum / kept;
      squares += group.kept * (deviation * deviation);
    }
    divisor = kept - job.ddof;
    return squares / divisor;
  });
  return divisor > 0 ? result : spreadOverZero(hostView(job.inputs[0]), job.skipNaN);
}

export function extremum(blocks: Blocks, job: WasmJob): number {
  const { floats, kernels } = blocks;
  const largest = job.operation.endsWith('max');
  let best = Number.NaN;
  let bestIndex = -1;
  blocks.reduce(
    job,
    false,
    (type, [values], end, records) =>
      kernels.extremumBlocks(type, values, 0, end, largest, job.skipNaN, best, records),
    (at, firstIndex) => {
      const [value, index] = [floats[at], floats[at + 1]];
      const wins = Number.isNaN(value) ? !Number.isNaN(best) : largest ? value > best : value < best;
      if (index < 0 || (bestIndex >= 0 && !wins)) return;
      best = value;
      bestIndex = firstIndex + index;
    },
  );
  if (bestIndex < 0) return extremumOfNothing(job.operation);
  // The element, not the record's value, which may be the other zero.
  return job.operation.startsWith('arg') ? bestIndex : hostView(job.inputs[0])[bestIndex];
}
