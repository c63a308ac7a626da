import { createLike, guardAgainstDetaching, type Pausable, stretches } from '@trefoil/core/internal';
import { type Column, columnsOf, identityOf } from '../columns.js';
import { indexOutOfRange, type Jobs, type Operation, type Results, type Runner } from '../jobs.js';
import type { AnyArray } from '../types.js';

type Element = number | bigint;

/** As `TypedArray.prototype.sort`: −0 before +0, and NaN last. */
function isBefore(a: Element, b: Element): boolean {
  return a < b || (Number.isNaN(b) && !Number.isNaN(a)) || (Object.is(a, -0) && Object.is(b, 0));
}

/** A merge sort, which keeps ties in their order. */
function* argsort({
  keys: { array, count },
  descending,
}: Jobs['argsort']): Pausable<Uint32Array<ArrayBuffer>> {
  const goesFirst = (i: number, j: number): boolean =>
    descending ? isBefore(array[j], array[i]) : isBefore(array[i], array[j]);
  let [from, to] = [new Uint32Array(count).map((_, i) => i), new Uint32Array(count)];
  for (let width = 1; width < count; width *= 2) {
    for (let start = 0; start < count; start += 2 * width) {
      const middle = Math.min(start + width, count);
      const end = Math.min(middle + width, count);
      for (let at = start, left = start, right = middle; at < end; at++) {
        const takesRight = left === middle || (right < end && goesFirst(from[right], from[left]));
        to[at] = from[takesRight ? right++ : left++];
        if (at % 2 ** 16 === 0) yield;
      }
    }
    [from, to] = [to, from];
  }
  return from;
}

function* take(values: Column, indices: AnyArray): Pausable<AnyArray> {
  const result = createLike(values.array, indices.length);
  for (const [start, end] of stretches(indices.length)) {
    for (let i = start; i < end; i++) {
      if (indices[i] < 0 || indices[i] >= values.count) throw indexOutOfRange(i, values.count, indices[i]);
      result[i] = values.array[Number(indices[i])];
    }
    yield;
  }
  return result;
}

function* scan({ values, op, inclusive }: Jobs['scan']): Pausable<AnyArray> {
  const { array, type, count } = values;
  const combine = (a: Element, b: Element): Element => {
    if (typeof a === 'bigint')
      return op === 'sum' ? BigInt.asUintN(64, a + (b as bigint)) : b < a === (op === 'min') ? b : a;
    if (op !== 'sum') return Math[op](a, b as number);
    // The result's class wraps an integer again, as far as it must.
    return type[0] === 'f' ? a + (b as number) : (a + (b as number)) % 2 ** (8 * array.BYTES_PER_ELEMENT);
  };
  const result = createLike(values.array, count);
  let before = identityOf(values, op);
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) {
      const after = combine(before, array[i]);
      result[i] = inclusive ? after : before;
      before = after;
    }
    yield;
  }
  return result;
}

function* quantiles({ values, fractions }: Jobs['quantiles']): Pausable<Float64Array<ArrayBuffer>> {
  const sorted = yield* LOOPS.sort({ keys: values, descending: false });
  return fractions.map((fraction) => {
    const position = fraction * (sorted.length - 1);
    const [a, b] = [Math.floor(position), Math.ceil(position)].map((rank) => Number(sorted[rank]));
    const t = position % 1;
    if (Number.isNaN(sorted.at(-1))) return Number.NaN;
    if (a === b) return a;
    if (!Number.isFinite(b - a)) return a * (1 - t) + b * t;
    // From the nearer end, as NumPy does it.
    return t < 0.5 ? a + (b - a) * t : b - (b - a) * (1 - t);
  });
}

function* runLengths({ keys }: Jobs['runLengths']): Pausable<Results['runLengths']> {
  const { array, count } = keys;
  const offsets = new Uint32Array(count + 1);
  let runs = 0;
  for (const [start, end] of stretches(count)) {
    for (let i = start; i < end; i++) if (i === 0 || !Object.is(array[i], array[i - 1])) offsets[runs++] = i;
    yield;
  }
  offsets[runs] = count;
  return { keys: yield* take(keys, offsets.subarray(0, runs)), offsets: offsets.slice(0, runs + 1) };
}

const LOOPS: Runner = {
  scan,
  argsort,
  quantiles,
  runLengths,
  gather: ({ values, indices }) => take(values, indices.array),
  *sort(job) {
    return yield* take(job.keys, yield* argsort(job));
  },
  *sortByKey(job) {
    const order = yield* argsort(job);
    return { keys: yield* take(job.keys, order), values: yield* take(job.values, order) };
  },
  *topK({ values, k }) {
    const indices = (yield* argsort({ keys: values, descending: true })).slice(0, k);
    return { values: yield* take(values, indices), indices };
  },
};

/** The loops read their inputs in place, so after each pause these must still be there. */
export function reference<Name extends Operation>(
  operation: Name,
): (job: Jobs[Name]) => Pausable<Results[Name]> {
  return (job) => {
    let steps = LOOPS[operation](job);
    for (const { array, count } of columnsOf(job)) steps = guardAgainstDetaching([array], count, steps);
    return steps;
  };
}
