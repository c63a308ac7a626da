import { TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';

export const PAGE_BYTES = 65536;
export const MAX_PAGES = 65536;

/** A cache line, so that threads working on different allocations never share one. */
export const ALIGNMENT = 64;

/**
 * Compilers assume that the lowest addresses hold nothing. Starting on a page also keeps the scratch pieces from
 * lying just past a large array's place in its page, where a copy's loads wait on its stores and take half as long again.
 */
export const FIRST_ADDRESS = 4096;

interface Span {
  start: number;
  end: number;
}

/** A first-fit allocator. Its books are kept outside the memory, which therefore holds nothing but data. */
export class Arena {
  readonly #memory: WebAssembly.Memory;
  /** Ascending and never touching. */
  readonly #free: Span[] = [{ start: FIRST_ADDRESS, end: MAX_PAGES * PAGE_BYTES }];
  readonly #sizes = new Map<number, number>();

  constructor(memory: WebAssembly.Memory) {
    this.#memory = memory;
  }

  /** The address of `byteLength` bytes, with whatever they last held. */
  allocate(byteLength: number): number {
    const size = Math.max(1, Math.ceil(byteLength / ALIGNMENT)) * ALIGNMENT;
    const index = this.#free.findIndex(({ start, end }) => end - start >= size);
    if (index < 0) {
      throw new TrefoilError(
        'out-of-memory',
        `${byteLength} more bytes do not fit in WebAssembly's 4 GiB of memory`,
      );
    }
    const span = this.#free[index];
    const pointer = span.start;
    // A kernel may read a vector's worth past an array.
    this.#growTo(pointer + size + ALIGNMENT);
    span.start += size;
    if (span.start === span.end) this.#free.splice(index, 1);
    this.#sizes.set(pointer, size);
    return pointer;
  }

  free(pointer: number): void {
    const size = this.#sizes.get(pointer);
    if (size === undefined) throw refusal(`address ${pointer} is not allocated`);
    this.#sizes.delete(pointer);

    const span = { start: pointer, end: pointer + size };
    let index = this.#free.findLastIndex(({ start }) => start < pointer) + 1;
    if (this.#free[index]?.start === span.end) span.end = this.#free.splice(index, 1)[0].end;
    if (this.#free[index - 1]?.end === span.start) span.start = this.#free.splice(--index, 1)[0].start;
    this.#free.splice(index, 0, span);
  }

  #growTo(byteLength: number): void {
    const pages = Math.ceil((byteLength - this.#memory.buffer.byteLength) / PAGE_BYTES);
    if (pages <= 0) return;
    try {
      this.#memory.grow(pages);
    } catch (cause) {
      throw new TrefoilError('out-of-memory', `WebAssembly memory could not grow to ${byteLength} bytes`, {
        cause,
      });
    }
  }
}
