import { ELEMENT_BYTES, type ElementType, type NumericArray } from '@trefoil/core';
import { copyRange, viewOf } from '@trefoil/core/internal';
import { PIECE_BYTES, type WasmRuntime } from './runtime.js';
import { WasmArray } from './wasm-array.js';

export interface Stream {
  /** The type that the kernel reads; inputs of another are widened as they are copied. */
  type: ElementType;
  count: number;
  inputs: readonly (NumericArray | WasmArray)[];
  /** The longest piece when no input needs copying. */
  residentPieceLength: number;
}

/** `pointers[i]` is the address of input i's element `start`; `length` elements follow. */
export type PieceVisitor = (pointers: readonly number[], start: number, length: number) => void;

/**
 * Visits the inputs in order, a piece at a time. Input i is read in place if it is in the runtime's memory
 * and copied to `runtime.scratch[i]` otherwise, so streaming needs no memory in proportion to the data.
 */
export function forEachPiece(runtime: WasmRuntime, stream: Stream, visit: PieceVisitor): void {
  const { type, count, inputs } = stream;
  const bytes = ELEMENT_BYTES[type];
  const isResident = (input: NumericArray | WasmArray): input is WasmArray =>
    input instanceof WasmArray && input.memory === runtime.memory && input.type === type;
  const pieceLength = inputs.every(isResident) ? stream.residentPieceLength : PIECE_BYTES / bytes;

  for (let start = 0; start < count; start += pieceLength) {
    const length = Math.min(pieceLength, count - start);
    const pointers = inputs.map((input, i) => {
      if (isResident(input)) return input.pointer + start * bytes;
      const piece = viewOf(type, runtime.memory.buffer, runtime.scratch[i], length);
      copyRange(piece, hostView(input), start);
      return runtime.scratch[i];
    });
    visit(pointers, start, length);
  }
}

export function hostView(input: NumericArray | WasmArray): NumericArray {
  return input instanceof WasmArray ? input.view : input;
}
