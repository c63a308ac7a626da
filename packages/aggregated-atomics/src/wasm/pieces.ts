// Kernels see their inputs a piece at a time, so streaming needs no memory in proportion to the data.
import { ELEMENT_BYTES, type ElementType, type NumericArray } from '@trefoil/core';
import { copyRange, viewOf } from '@trefoil/core/internal';
import type { WasmRuntime } from '@trefoil/runtime-wasm';
import { PIECE_BYTES } from '@trefoil/runtime-wasm/internal';

/** The address of `length` elements from `start` on. A kernel may read a vector's worth past them. */
export type Reader = (start: number, length: number) => number;

/** Call it before allocating: that may grow the memory, and so empty an `input` that is a view of it. */
export function createReader(
  runtime: WasmRuntime,
  input: NumericArray,
  type: ElementType,
  slot: number,
): Reader {
  const scratch = runtime.scratch[slot];
  const bytes = ELEMENT_BYTES[type];
  const { byteOffset, length: count } = input;
  const isResident = input.buffer === runtime.memory.buffer;

  if (isResident && input.BYTES_PER_ELEMENT === bytes) {
    return (start, length) => {
      const address = byteOffset + start * bytes;
      if (start + length < count) return address;
      // The last piece may end where the memory does.
      new Uint8Array(runtime.memory.buffer).copyWithin(scratch, address, address + length * bytes);
      return scratch;
    };
  }
  const source = isResident ? input.slice() : input;
  return (start, length) => {
    copyRange(viewOf(type, runtime.memory.buffer, scratch, length), source, start);
    return scratch;
  };
}

/** `type` is the widest that is read. */
export function inPieces(
  count: number,
  type: ElementType,
  visit: (start: number, length: number) => void,
): void {
  const pieceLength = PIECE_BYTES / ELEMENT_BYTES[type];
  for (let start = 0; start < count; start += pieceLength) visit(start, Math.min(pieceLength, count - start));
}
