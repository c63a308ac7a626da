import { ELEMENT_TYPES, type NumericArray } from '@trefoil/core';
import type { WasmArray, WasmRuntime } from '@trefoil/runtime-wasm';
import { forEachPiece, hostView, PIECE_BYTES, type PieceVisitor } from '@trefoil/runtime-wasm/internal';
import { SHRINK_FACTOR } from '../cpu/overflow.js';
import type { Job } from '../job.js';

/** The exports of assembly/index.ts. */
export interface Kernels {
  BLOCK_LENGTH: WebAssembly.Global;
  RECORD_BYTES: WebAssembly.Global;
  sumBlocks(
    type: number,
    values: number,
    start: number,
    end: number,
    skipNaN: boolean,
    records: number,
  ): void;
  dotBlocks(
    type: number,
    a: number,
    b: number,
    start: number,
    end: number,
    skipNaN: boolean,
    records: number,
  ): void;
  momentBlocks(
    type: number,
    values: number,
    start: number,
    end: number,
    skipNaN: boolean,
    origin: number,
    records: number,
  ): void;
  extremumBlocks(
    type: number,
    values: number,
    start: number,
    end: number,
    largest: boolean,
    skipNaN: boolean,
    bar: number,
    records: number,
  ): void;
  binF32(values: number, start: number, end: number, skipNaN: boolean, bins: number): void;
  binF64(values: number, start: number, end: number, skipNaN: boolean, bins: number): void;
  shrink(values: number, start: number, end: number, scale: number): void;
}

export type WasmJob = Job<NumericArray | WasmArray>;

/** Runs a kernel on one piece, writing a record for each of its blocks. */
type PieceKernel = (type: number, pointers: readonly number[], length: number, records: number) => void;

/** Reads one block's record, which starts at word `at` of `floats` and `integers`. */
type RecordReader = (at: number, firstIndex: number) => void;

/** Takes a job's inputs through the kernels, block by block and in order. */
export class Blocks {
  readonly kernels: Kernels;
  /** Where kernels write: the scratch piece after the two that inputs may take. */
  readonly output: number;
  readonly #runtime: WasmRuntime;
  readonly #blockLength: number;
  readonly #recordBytes: number;
  #floats = new Float64Array();
  #integers = new BigInt64Array();

  constructor(runtime: WasmRuntime, kernels: Kernels) {
    this.kernels = kernels;
    this.output = runtime.scratch[2];
    this.#runtime = runtime;
    this.#blockLength = kernels.BLOCK_LENGTH.value;
    this.#recordBytes = kernels.RECORD_BYTES.value;
  }

  /** The output as f64. A view is empty once the memory has grown, and is then made anew. */
  get floats(): Float64Array {
    if (this.#floats.length === 0)
      this.#floats = new Float64Array(this.#runtime.memory.buffer, this.output, PIECE_BYTES / 8);
    return this.#floats;
  }

  /** The output as i64. */
  get integers(): BigInt64Array {
    if (this.#integers.length === 0) {
      this.#integers = new BigInt64Array(this.#runtime.memory.buffer, this.output, PIECE_BYTES / 8);
    }
    return this.#integers;
  }

  forEachPiece({ type, count, inputs }: WasmJob, visit: PieceVisitor): void {
    const residentPieceLength = (PIECE_BYTES / this.#recordBytes) * this.#blockLength;
    forEachPiece(this.#runtime, { type, count, inputs, residentPieceLength }, visit);
  }

  /** With `shrunk`, the kernel sees copies of the inputs scaled by SHRINK_FACTOR. */
  reduce(job: WasmJob, shrunk: boolean, kernel: PieceKernel, read: RecordReader): void {
    const type = ELEMENT_TYPES.indexOf(job.type);
    this.forEachPiece(
      shrunk ? { ...job, inputs: job.inputs.map(hostView) } : job,
      (pointers, start, length) => {
        if (shrunk) for (const pointer of pointers) this.kernels.shrink(pointer, 0, length, SHRINK_FACTOR);
        kernel(type, pointers, length, this.output);
        for (let block = 0; block * this.#blockLength < length; block++) {
          read((block * this.#recordBytes) / 8, start + block * this.#blockLength);
        }
      },
    );
  }
}
