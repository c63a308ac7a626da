// What one call works with, and how arrays get in and out of WASM memory.
import {
  bytesOf,
  copyInto,
  copyRange,
  createLike,
  type Pausable,
  stretches,
  viewOf,
} from '@trefoil/core/internal';
import type { Module, Team, Workspace } from '@trefoil/runtime-wasm/internal';
import { type Column, INDICES, wordsOf } from '../columns.js';
import type { Kernels } from '../generated/wasm.js';
import type { AnyArray } from '../types.js';

/** A thread takes so many elements at a time. They stay in its second-level cache. */
export const PART_LENGTH: number = 2 ** 16;

/** Each thread has so many parts between two pauses. */
const PARTS_PER_PAUSE = 16;

/** Whether elements are in memory as their orders, and which way. */
export type Order = 'ascending' | 'descending' | undefined;

export class Call {
  readonly kernels: Kernels;
  readonly team: Team<Kernels>;
  readonly scratch: readonly number[];
  readonly #memory: WebAssembly.Memory;
  readonly #workspace: Workspace;

  constructor({ kernels, runtime }: Module<Kernels>, team: Team<Kernels>, workspace: Workspace) {
    [this.kernels, this.team, this.scratch] = [kernels, team, runtime.scratch];
    [this.#memory, this.#workspace] = [runtime.memory, workspace];
  }

  /** The address of so many bytes, which are not cleared. */
  reserve(bytes: number): number {
    return this.#workspace.reserve('u32', bytes / 4).pointer;
  }

  /** It lasts until the next `reserve` or pause. */
  words(address: number, length: number): Uint32Array {
    return viewOf('u32', this.#memory.buffer, address, length);
  }

  /** Gives `work` the parts a batch at a time, with the number of the batch's first, and pauses between batches. */
  *inBatches<Part>(parts: readonly Part[], work: (batch: Part[], first: number) => void): Pausable<void> {
    for (const [first, end] of stretches(parts.length, PARTS_PER_PAUSE * this.team.size)) {
      work(parts.slice(first, end), first);
      yield;
    }
  }

  /** Puts a range of the column at `address`. */
  copyIn({ type, array }: Column, address: number, start: number, end: number): void {
    const size = bytesOf(type) / 4;
    copyRange(this.words(address, size * (end - start)), wordsOf(array), size * start);
  }

  copyOut(array: AnyArray, address: number, start: number, end: number): void {
    const size = Math.ceil(array.BYTES_PER_ELEMENT / 4);
    copyInto(wordsOf(array), this.words(address, size * (end - start)), size * start);
  }

  /** The address of a copy. */
  *load(column: Column, order?: Order): Pausable<number> {
    const { type, count } = column;
    const [bytes, flip] = [bytesOf(type), order === 'descending'];
    const address = this.reserve(bytes * count);
    for (const [start, end] of stretches(count, PART_LENGTH)) {
      this.copyIn(column, address + bytes * start, start, end);
      if (order)
        this.kernels.toOrders(bytes, address, start, end, type[0] === 'f', type[0] !== 'u', flip, !flip);
      yield;
    }
    return address;
  }

  /** The reverse of `load`, into a new array of the column's class. */
  *unload(like: Column, address: number, count: number, order?: Order): Pausable<AnyArray> {
    const [{ type }, array] = [like, createLike(like.array, count)];
    const [bytes, flip] = [bytesOf(type), order === 'descending'];
    for (const [start, end] of stretches(count, PART_LENGTH)) {
      if (order) this.kernels.fromOrders(bytes, address, start, end, type[0] === 'f', type[0] !== 'u', flip);
      this.copyOut(array, address + bytes * start, start, end);
      yield;
    }
    return array;
  }

  unloadIndices(address: number, count: number): Pausable<Uint32Array<ArrayBuffer>> {
    return this.unload(INDICES, address, count) as Pausable<Uint32Array<ArrayBuffer>>;
  }
}
