// Takes a group of parts at a time through assembly/parts-module.ts. Copying the elements takes as long as adding them, so
// threads would not pay.
import { ANY_ARRAYS, ANY_TYPES, type AnyArray, isBigIntType, isFloatType } from '@trefoil/core';
import {
  bytesOf,
  carrierOf,
  carrierTypeOf,
  checkStillThere,
  checkSumFits,
  copyInto,
  copyRange,
  type Pausable,
  stretches,
  viewOf,
} from '@trefoil/core/internal';
import { getSharedRuntime, type WasmRuntime } from '@trefoil/runtime-wasm';
import { loadModule, type Module, PIECE_BYTES, withWorkspace } from '@trefoil/runtime-wasm/internal';
import { SHRINK_FACTOR } from '../cpu/overflow.js';
import { roundOnce } from '../cpu/rounding.js';
import { varianceWithZeroDivisor } from '../cpu/zero-divisor.js';
import { embedded, type Kernels } from '../generated/parts-wasm.js';
import { isExtremum } from '../job.js';
import { type AxisJob, checkResults, createResults, elementsOfPart, type PartsJob } from './job.js';

/** As assembly/parts-module.ts has them: the states in each of its four arrays, and its passes. */
const STATES = 8192;
const PASSES = { sum: [0], mean: [0], variance: [1, 2], min: [3], argmin: [3], max: [4], argmax: [4] };

const PIECES_BETWEEN_PAUSES = 64;
/** Longer rows gain less from a kernel of their own than they lose by pieces that end with a row. */
const SHORT_ROW = 16;

type Group = [first: number, end: number];

/** Segments, whole slabs of columns, or some columns of one slab. */
function* groupsOf(job: PartsJob): Generator<Group> {
  const inner = 'inner' in job ? job.inner : 1;
  for (const [first, end] of stretches(job.partCount, inner * Math.max(1, Math.floor(STATES / inner))))
    for (const [low, high] of stretches(end - first, STATES)) yield [first + low, first + high];
}

function spaceEvenly(offsets: Uint32Array, first: number, length: number): void {
  for (let i = 0; i < offsets.length; i++) offsets[i] = (first + i) * length;
}

function hasPlainRows(job: AxisJob): boolean {
  if (job.operation !== 'sum' || job.skipNaN || !isFloatType(job.type)) return false;
  return job.inner === 1 && job.length > 0 && job.length <= SHORT_ROW;
}

class Parts {
  readonly #module: Module<Kernels>;
  readonly #job: PartsJob;
  readonly #states: number;
  /** After the states and 16 bytes of scratch. */
  readonly #offsets: number;

  constructor(module: Module<Kernels>, job: PartsJob, states: number) {
    [this.#module, this.#job, this.#states, this.#offsets] = [module, job, states, states + 32 * STATES + 16];
  }

  #view<Type extends keyof typeof ANY_ARRAYS>(
    type: Type,
    address: number,
    length: number,
  ): InstanceType<(typeof ANY_ARRAYS)[Type]> {
    return new ANY_ARRAYS[type](this.#module.runtime.memory.buffer as ArrayBuffer, address, length) as never;
  }

  /** Gives `add` the elements from `start` to `end`, in pieces whose lengths are a `multiple`. */
  *#stream(
    start: number,
    end: number,
    shrunk: boolean,
    add: (piece: number, from: number, to: number) => void,
    multiple = 1,
  ): Pausable<void> {
    const [{ runtime, kernels }, { type, values }] = [this.#module, this.#job];
    const [piece, source] = [runtime.scratch[0], carrierOf(values)];
    const most = multiple * Math.floor(PIECE_BYTES / bytesOf(type) / multiple);
    for (let from = start, pieces = 1; from < end; from += most, pieces++) {
      const length = Math.min(most, end - from);
      copyRange(viewOf(carrierTypeOf(type), runtime.memory.buffer, piece, length), source, from);
      if (shrunk) kernels.shrink(piece, 0, length, SHRINK_FACTOR);
      add(piece, from, from + length);
      if (pieces % PIECES_BETWEEN_PAUSES === 0) yield;
    }
    yield;
  }

  /** Leaves only the sums in the states. */
  #sumRows([first, end]: Group, length: number): Pausable<void> {
    const [{ kernels }, type] = [this.#module, ANY_TYPES.indexOf(this.#job.type)];
    const add = (piece: number, from: number, to: number): void =>
      kernels.sumRows(type, this.#states + 8 * (from / length - first), piece, (to - from) / length, length);
    return this.#stream(first * length, end * length, false, add, length);
  }

  /** Leaves what `finish` needs of the group's states and offsets. */
  *accumulate([first, end]: Group, shrunk: boolean): Pausable<void> {
    const [job, { kernels }, count] = [this.#job, this.#module, end - first];
    if (!shrunk && 'inner' in job && hasPlainRows(job)) return yield* this.#sumRows([first, end], job.length);
    const offsets = this.#view('u32', this.#offsets, count + 1);
    if ('offsets' in job) offsets.set(job.offsets.subarray(first, end + 1));
    else spaceEvenly(offsets, first, job.length);
    const [low, high] = [offsets[0], offsets[count]];
    for (let plane = 0; plane < (job.operation === 'variance' ? 4 : 2); plane++)
      this.#view('f64', this.#states + 8 * STATES * plane, count).fill(0);

    for (const pass of PASSES[job.operation]) {
      const [type, { skipNaN }, states] = [ANY_TYPES.indexOf(job.type), job, this.#states];
      if ('offsets' in job || job.inner === 1) {
        let reached = 0;
        yield* this.#stream(low, high, shrunk, (piece, from, to) => {
          reached = kernels.addSegments(type, pass, skipNaN, states, piece, from, to, this.#offsets, reached);
        });
        continue;
      }
      const { length, inner } = job;
      const [width, start] = [
        Math.min(inner, count),
        Math.floor(first / inner) * length * inner + (first % inner),
      ];
      // Whole slabs are one run of the input, and some columns are one in each row.
      const [runs, run] = width === inner ? [1, count * length] : [length, width];
      for (let row = 0; row < runs; row++) {
        const shift = start + row * (inner - width);
        yield* this.#stream(start + row * inner, start + row * inner + run, shrunk, (piece, from, to) =>
          kernels.addColumns(type, pass, skipNaN, states, piece, from - shift, to - shift, length, width),
        );
      }
    }
  }

  /** From the states. With `shrunk`, it replaces only the results that are not finite. */
  finish([first, end]: Group, results: AnyArray, shrunk: boolean): void {
    const { operation, type, ddof, skipNaN } = this.#job;
    const [count, states] = [end - first, this.#states];
    const [tallies, offsets] = [
      this.#view('u32', states + 8 * STATES, 2 * count),
      this.#view('u32', this.#offsets, count + 1),
    ];
    if (operation.startsWith('arg')) {
      for (let i = 0; i < count; i++) results[first + i] = tallies[2 * i] - 1;
    } else if (isExtremum(operation)) {
      const step = 8 / bytesOf(type);
      const best = this.#view(type, states, step * count);
      for (let i = 0; i < count; i++) results[first + i] = tallies[2 * i] > 0 ? best[step * i] : Number.NaN;
    } else if (operation === 'sum' && !shrunk && !isBigIntType(type)) {
      copyInto(carrierOf(results), this.#view('f64', states, count), first);
    } else if (operation !== 'variance' && !isFloatType(type)) {
      const [wrapped, highs] = [0, 1].map((plane) => this.#view('i64', states + 8 * STATES * plane, count));
      for (let i = 0; i < count; i++) {
        const [high, length] = [highs[i] << 32n, offsets[i + 1] - offsets[i]];
        const sum = type === 'i32' ? wrapped[i] : high + BigInt.asUintN(64, wrapped[i] - high);
        if (operation === 'sum') results[first + i] = checkSumFits(type, sum, first + i);
        else
          results[first + i] = Number.isSafeInteger(Number(sum))
            ? Number(sum) / length
            : roundOnce(sum, 0, length);
      }
    } else {
      const isVariance = operation === 'variance';
      const totals = this.#view('f64', states + (isVariance ? 24 * STATES : 0), count);
      const scale = shrunk ? SHRINK_FACTOR : 1;
      for (let i = 0; i < count; i++) {
        if (shrunk && Number.isFinite(results[first + i])) continue;
        const kept = offsets[i + 1] - offsets[i] - tallies[2 * i];
        if (!isVariance) results[first + i] = totals[i] / (operation === 'mean' ? kept : 1) / scale;
        else if (kept > ddof) results[first + i] = totals[i] / (kept - ddof) / scale / scale;
        else if (kept < 2) results[first + i] = Number.NaN;
        else results[first + i] = varianceWithZeroDivisor(elementsOfPart(this.#job, first + i), skipNaN);
      }
    }
  }
}

function* reduceParts(parts: Parts, job: PartsJob): Pausable<AnyArray> {
  const results = createResults(job);
  const mayOverflow = job.type === 'f64' && !isExtremum(job.operation);
  for (const group of groupsOf(job)) {
    // As in cpu/overflow.ts.
    for (const shrunk of [false, true]) {
      if (shrunk && (!mayOverflow || results.subarray(...group).every(Number.isFinite))) break;
      yield* parts.accumulate(group, shrunk);
      checkStillThere(job.values, job.count);
      parts.finish(group, results, shrunk);
    }
  }
  return checkResults(job, results);
}

export async function loadPartsOnWasm(
  runtime: WasmRuntime = getSharedRuntime(),
): Promise<(job: PartsJob) => Pausable<AnyArray>> {
  const module = await loadModule<Kernels>(runtime, embedded);
  return (given) => {
    const job = { ...given, values: runtime.lasting(given.values as Uint32Array) };
    return withWorkspace(runtime, (workspace) => {
      const states = workspace.reserve('u32', 8 * STATES + 4 + STATES + 1).pointer;
      return reduceParts(new Parts(module, job, states), job);
    });
  };
}
