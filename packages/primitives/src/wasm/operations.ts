import { bytesOf, createLike, type Pausable, stretches } from '@trefoil/core/internal';
import { PIECE_BYTES } from '@trefoil/runtime-wasm/internal';
import { type Column, identityOf, narrowed } from '../columns.js';
import { indexOutOfRange, type Jobs, type Operation, type Results } from '../jobs.js';
import { interpolate, ranksOf } from '../quantiles.js';
import { type Call, type Order, PART_LENGTH } from './call.js';
import { halvesOf, select } from './select.js';
import { type Sortable, sortInPlace } from './sort.js';

export type Operations = { [Name in Operation]: (call: Call, job: Jobs[Name]) => Pausable<Results[Name]> };

/** Up to so many ranks are found by radix select, which reads the input once for each byte. More take a sort. */
const MAX_SEARCHES = 11;

function orderOf({ descending }: { descending: boolean }): Order {
  return descending ? 'descending' : 'ascending';
}

/** Loads and sorts the keys, and with them what is at `values`. Gives their address. */
function* sortKeys(call: Call, column: Column, order: Order, values = 0, valueBytes = 0): Pausable<number> {
  const [{ type, count }, keys] = [column, yield* call.load(column, order)];
  yield* sortInPlace(call, { count, keys, keyBytes: bytesOf(type), values, valueBytes });
  return keys;
}

export const OPERATIONS: Operations = {
  // The copies take longer than the kernel, so this streams pieces through the cache on one thread.
  *scan(call, { values, op, inclusive }) {
    const [{ type, count }, { kernels }, [piece]] = [values, call, call.scratch];
    const [bytes, isFloat, isSigned, flip] = [bytesOf(type), type[0] === 'f', type[0] !== 'u', op === 'min'];
    const [result, carry] = [createLike(values.array, count), call.reserve(16)];
    call.words(carry, 4).fill(0);
    for (const [start, end] of stretches(count, PIECE_BYTES / bytes)) {
      call.copyIn(values, piece, start, end);
      if (op === 'sum') kernels.scanSums(bytes, piece, end - start, isFloat, inclusive, carry);
      else {
        kernels.toOrders(bytes, piece, 0, end - start, isFloat, isSigned, flip, true);
        kernels.scanMaxima(bytes, piece, end - start, inclusive, carry);
        kernels.fromOrders(bytes, piece, 0, end - start, isFloat, isSigned, flip);
      }
      call.copyOut(result, piece, start, end);
      yield;
    }
    if (!inclusive && count > 0) result[0] = identityOf(values, op);
    return result;
  },

  *sort(call, job) {
    const keys = yield* sortKeys(call, job.keys, orderOf(job));
    return yield* call.unload(job.keys, keys, job.keys.count, orderOf(job));
  },

  *argsort(call, job) {
    const { count } = job.keys;
    const indices = call.reserve(4 * count);
    yield* call.inBatches(stretches(count, PART_LENGTH), (batch) =>
      call.team.each('fillIndices', batch, (part) => [indices, ...part]),
    );
    yield* sortKeys(call, job.keys, orderOf(job), indices, 4);
    return yield* call.unloadIndices(indices, count);
  },

  *sortByKey(call, job) {
    const [{ count }, values] = [job.keys, yield* call.load(job.values)];
    const keys = yield* sortKeys(call, job.keys, orderOf(job), values, bytesOf(job.values.type));
    return {
      keys: yield* call.unload(job.keys, keys, count, orderOf(job)),
      values: yield* call.unload(job.values, values, count),
    };
  },

  *topK(call, { values, k }) {
    const bytes = bytesOf(values.type);
    const best: Sortable = {
      count: k,
      keys: call.reserve(bytes * k),
      keyBytes: bytes,
      values: call.reserve(4 * k),
      valueBytes: 4,
    };
    if (k > 0) {
      const keys = yield* call.load(values, 'descending');
      const [{ order, rank }] = yield* select(call, values, keys, [k - 1]);
      const state = call.reserve(8);
      call.words(state, 2).set([0, rank + 1]);
      for (const part of stretches(values.count, PART_LENGTH)) {
        call.kernels.collect(bytes, keys, ...part, ...halvesOf(order), best.keys, best.values, state);
        yield;
      }
      yield* sortInPlace(call, best);
    }
    return {
      values: yield* call.unload(values, best.keys, k, 'descending'),
      indices: yield* call.unloadIndices(best.values, k),
    };
  },

  *quantiles(call, { values, fractions }) {
    const [ranks, size] = [ranksOf(fractions, values.count), bytesOf(values.type) / 4];
    const found = call.reserve(4 * size * ranks.length);
    if (ranks.length > MAX_SEARCHES) {
      const sorted = yield* sortKeys(call, values, 'ascending');
      for (const [i, rank] of ranks.entries())
        call.words(found + 4 * size * i, size).set(call.words(sorted + 4 * size * rank, size));
    } else {
      const searches = yield* select(call, values, yield* call.load(values, 'ascending'), ranks);
      call
        .words(found, size * ranks.length)
        .set(searches.flatMap(({ order }) => halvesOf(order).slice(0, size)));
    }
    return interpolate(fractions, values.count, yield* call.unload(values, found, ranks.length, 'ascending'));
  },

  *gather(call, { values, indices }) {
    const [bytes, { count }] = [bytesOf(values.type), indices];
    const [source, places] = [yield* call.load(values), yield* call.load(narrowed(indices))];
    const result = call.reserve(bytes * count);
    yield* call.inBatches(stretches(count, PART_LENGTH), (batch) => {
      const stops = call.team.each('gather', batch, (part) => [
        bytes,
        source,
        values.count,
        places,
        result,
        ...part,
      ]);
      const bad = stops.find((stop, i) => stop < batch[i][1]);
      if (bad !== undefined) throw indexOutOfRange(bad, values.count, indices.array[bad]);
    });
    return yield* call.unload(values, result, count);
  },

  *runLengths(call, { keys: column }) {
    const [bytes, { count }] = [bytesOf(column.type), column];
    const [keys, offsets] = [yield* call.load(column, 'ascending'), call.reserve(4 * (count + 1))];
    let runs = Math.min(count, 1);
    for (const [start, end] of stretches(count, PART_LENGTH)) {
      runs = call.kernels.findRuns(bytes, keys, Math.max(start, 1), end, offsets, runs);
      yield;
    }
    const words = call.words(offsets, runs + 1);
    [words[0], words[runs]] = [0, count];
    // In place: a run's key never lies before its number.
    for (const part of stretches(runs, PART_LENGTH)) {
      call.kernels.gather(bytes, keys, count, offsets, keys, ...part);
      yield;
    }
    return {
      keys: yield* call.unload(column, keys, runs, 'ascending'),
      offsets: yield* call.unloadIndices(offsets, runs + 1),
    };
  },
};
