// Kernels see their inputs a batch at a time, so streaming needs no memory in proportion to the data.
import { ELEMENT_BYTES, type ElementType, type NumericArray } from '@trefoil/core';
import { copyInto, copyRange, type Pausable, stretches, viewOf } from '@trefoil/core/internal';
import { PIECE_BYTES, type WasmRuntime } from './runtime.js';
import { WasmArray } from './wasm-array.js';
import type { Workspace } from './workspace.js';

export interface Source {
  array: NumericArray;
  /** What the kernel reads. A narrower array is widened as it is copied. */
  type: ElementType;
  /** Whether a kernel changes what it is given. */
  needsCopy?: boolean;
}

/** `addresses[i]` is that of source i's element `start`. A kernel may read a vector's worth past `length` elements. */
export type Visitor = (addresses: readonly number[], start: number, length: number) => void;

const VECTOR_BYTES = 16;

/** A thread's part of a batch stays in its second-level cache. */
const PIECES_PER_THREAD = 4;

/** One thread takes at most some milliseconds for this many. */
const ELEMENTS_BETWEEN_PAUSES = 2 ** 20;

export function hostView<Values>(input: Values | WasmArray): Exclude<Values, WasmArray> | NumericArray {
  return input instanceof WasmArray ? input.view : (input as Exclude<Values, WasmArray>);
}

/** Make it before anything is allocated: that may grow unshared memory, and so empty a source that is a view of it. */
export class Stream {
  readonly count: number;
  /** The elements of the widest source that fill a piece, and those of a batch. */
  readonly pieceLength: number;
  readonly batchLength: number;
  readonly #runtime: WasmRuntime;
  readonly #workspace: Workspace;
  readonly #threads: number;
  readonly #readers: ((start: number, length: number) => number)[];

  static readsInPlace(runtime: WasmRuntime, { array, type, needsCopy }: Source): boolean {
    return (
      !needsCopy &&
      runtime.holds(array) &&
      array.BYTES_PER_ELEMENT === ELEMENT_BYTES[type] &&
      array.byteOffset + array.byteLength + VECTOR_BYTES <= runtime.memory.buffer.byteLength
    );
  }

  /** Source i may take `runtime.scratch[i]`. A batch is one piece, or with `hasLongBatches` several for each thread. */
  constructor(
    runtime: WasmRuntime,
    workspace: Workspace,
    sources: readonly Source[],
    count: number,
    threads = 1,
    hasLongBatches: boolean = threads > 1,
  ) {
    this.count = count;
    this.pieceLength = PIECE_BYTES / Math.max(...sources.map(({ type }) => ELEMENT_BYTES[type]));
    this.batchLength = this.pieceLength * (hasLongBatches ? PIECES_PER_THREAD * threads : 1);
    this.#runtime = runtime;
    this.#workspace = workspace;
    this.#threads = threads;
    this.#readers = sources.map((source, slot) => {
      const { array, type } = source;
      if (Stream.readsInPlace(runtime, source)) {
        const { byteOffset } = array;
        return (start) => byteOffset + start * ELEMENT_BYTES[type];
      }
      const lasting = runtime.lasting(array);
      const room = this.room(slot);
      return (start, length) => {
        copyRange(viewOf(type, runtime.memory.buffer, room, length), lasting, start);
        return room;
      };
    });
  }

  /** The address of room for a batch. It may be the scratch piece `slot`, so its contents do not outlast a pause. */
  room(slot: number): number {
    if (this.batchLength === this.pieceLength) return this.#runtime.scratch[slot];
    return this.#workspace.reserve('u8', (this.batchLength / this.pieceLength) * PIECE_BYTES).pointer;
  }

  /** A batch's ranges, at most one for each thread, in whole pieces. */
  shares(length: number): [start: number, end: number][] {
    return stretches(length, this.pieceLength * Math.ceil(length / this.pieceLength / this.#threads));
  }

  /** Visits a range in order, without a pause. */
  each(start: number, end: number, visit: Visitor): void {
    for (let first = start; first < end; first += this.batchLength) {
      const length = Math.min(this.batchLength, end - first);
      visit(
        this.#readers.map((read) => read(first, length)),
        first,
        length,
      );
    }
  }

  /** Visits the elements from `from` on, in order. */
  *all(visit: Visitor, from = 0): Pausable<void> {
    for (const [start, end] of stretches(
      this.count - from,
      Math.max(ELEMENTS_BETWEEN_PAUSES, this.batchLength),
    )) {
      this.each(from + start, from + end, visit);
      yield;
    }
  }
}

/** The first `count` elements, in a new array. Its first touch is slow, so this pauses. */
export function* copyOut(array: WasmArray<'u32'>, count: number): Pausable<Uint32Array<ArrayBuffer>> {
  const copy = new Uint32Array(count);
  for (const [start, end] of stretches(count, ELEMENTS_BETWEEN_PAUSES)) {
    copyInto(copy, array.view.subarray(start, end), start);
    yield;
  }
  return copy;
}
