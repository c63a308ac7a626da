// Each operation runs its kernel and folds the blocks' records in order.
import { isBigIntArray, isBigIntType } from '@trefoil/core';
import { checkStillThere, type Pausable } from '@trefoil/core/internal';
import { shrink, withoutOverflow } from '../cpu/overflow.js';
import { LEAST_EXPONENT, roundOnce } from '../cpu/rounding.js';
import { varianceWithZeroDivisor } from '../cpu/zero-divisor.js';
import { extremumOfNothing, type Result } from '../job.js';
import type { Blocks } from './blocks.js';
import { exactTotal } from './exact.js';

/** The sum or the dot product. */
export function* integerTotal(blocks: Blocks): Pausable<bigint> {
  const isDot = blocks.job.operation === 'dot';
  // A record's words count units of 1, 2^32 and so on.
  const words = (isDot ? 2 : 1) * (isBigIntType(blocks.job.type) ? 2 : 1);
  let sum = 0n;
  const read = (at: number): void => {
    const { integers } = blocks;
    for (let word = 0; word < words; word++) sum += integers[at + word] << BigInt(32 * word);
  };
  yield* blocks.reduce(isDot ? 'dotBlocks' : 'sumBlocks', false, () => [false], read);
  return sum;
}

/** Only a sum counts what it kept. */
function* floatTotal(blocks: Blocks, shrunk: boolean): Pausable<{ sum: number; kept: number }> {
  const { operation, skipNaN } = blocks.job;
  const total = { sum: 0, kept: 0 };
  const read = (at: number): void => {
    total.sum += blocks.floats[at];
    total.kept += blocks.floats[at + 1];
  };
  yield* blocks.reduce(operation === 'dot' ? 'dotBlocks' : 'sumBlocks', shrunk, () => [skipNaN], read);
  return total;
}

/** The sum, the mean or the dot product. */
export function* floatResult(blocks: Blocks): Pausable<Result> {
  const { job } = blocks;
  const isMean = job.operation === 'mean';
  const exact = job.exact ? yield* exactTotal(blocks) : undefined;
  if (exact && job.isUnrounded) return exact.integer << BigInt(exact.exponent - LEAST_EXPONENT);
  if (exact) {
    const kept = isMean && job.skipNaN ? (yield* floatTotal(blocks, false)).kept : job.count;
    return roundOnce(exact.integer, exact.exponent, isMean ? kept : 1);
  }
  return yield* withoutOverflow(job.type, job.operation === 'dot' ? 2 : 1, function* (shrunk) {
    const { sum, kept } = yield* floatTotal(blocks, shrunk);
    return isMean ? sum / kept : sum;
  });
}

/** The spread within the blocks plus the spread of their means, all measured from the first number. */
export function* variance(blocks: Blocks): Pausable<number> {
  const { inputs, type, skipNaN, ddof } = blocks.job;
  checkStillThere(inputs[0], blocks.job.count);
  const first = isBigIntArray(inputs[0]) ? 0 : (inputs[0].find((value) => !Number.isNaN(value)) ?? 0);
  let divisor = 0;
  const result = yield* withoutOverflow(type, 2, function* (shrunk) {
    const origin = shrunk ? shrink(first) : first;
    const groups: { mean: number; kept: number }[] = [];
    let [sum, kept, squares] = [0, 0, 0];
    const read = (at: number): void => {
      const { floats } = blocks;
      if (floats[at + 1] > 0) groups.push({ mean: floats[at], kept: floats[at + 1] });
      sum += floats[at] * floats[at + 1];
      kept += floats[at + 1];
      squares += floats[at + 2];
    };
    yield* blocks.reduce('momentBlocks', shrunk, () => [skipNaN, origin], read);
    for (const group of groups) {
      const deviation = group.mean - sum / kept;
      squares += group.kept * (deviation * deviation);
    }
    divisor = kept - ddof;
    return squares / divisor;
  });
  checkStillThere(inputs[0], blocks.job.count);
  return divisor > 0 ? result : varianceWithZeroDivisor(inputs[0], skipNaN);
}

export function* extremum(blocks: Blocks): Pausable<Result> {
  const { operation, inputs, count, skipNaN } = blocks.job;
  const largest = operation.endsWith('max');
  let best: Result = Number.NaN;
  let bestIndex = -1;
  const read = (at: number, firstIndex: number): void => {
    // The element, not the record's value, which may be rounded or the other zero.
    const index = blocks.floats[at + 1];
    const value = inputs[0][firstIndex + Math.max(index, 0)];
    const wins = Number.isNaN(value) ? !Number.isNaN(best) : largest ? value > best : value < best;
    if (index < 0 || (bestIndex >= 0 && !wins)) return;
    best = value;
    bestIndex = firstIndex + index;
  };
  yield* blocks.reduce('extremumBlocks', false, () => [largest, skipNaN, Number(best)], read);
  if (bestIndex < 0) return extremumOfNothing(operation);
  checkStillThere(inputs[0], count);
  return operation.startsWith('arg') ? bestIndex : best;
}
