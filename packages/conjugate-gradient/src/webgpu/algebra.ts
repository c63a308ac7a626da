// Describes matrices and vectors on a device, and the steps that work on them.
import type { NumericArray } from '@trefoil/core';
import {
  type BufferSpec,
  checkBindingSize,
  linkShader,
  type Parameters,
  quickCollectives,
  type ShaderPart,
  type Step,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { type Host, PLAIN_HOST } from '../host.js';
import type { Memory } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import { asRows, type Stored, store } from '../storage.js';
import { listPieces, sortIntoBlocks } from './blocks.js';
import { HEAD_BYTES, HISTORY_LENGTH } from './scalars.js';
import { SLICE_HEIGHT, type Tuning, tuningFor } from './tuning.js';

type Precision = 'f32' | 'f64';

/** What a step runs over: a matrix, or with only `rowCount` and `workgroups`, vectors. */
export interface Domain {
  parameters: Parameters & { rowCount: number; blockCount?: number };
  workgroups: number;
  /** The matrix's arrays, and the files that read them. */
  bindings?: Step['bindings'];
  files?: ShaderPart;
  /** Only for CSR in f32 that has very long rows or many entries. Its `blockCount` may be 0. */
  pieces?: Domain;
}

/** The widest slice where there are few rows, and where there are many. */
const SLICE_WIDTHS = { few: 12, many: 64 };

/** The largest arrays of a matrix that is kept in f64, so that a refusal comes before any packing or allocation. */
export function checkWideFits(device: GPUDevice, { rowCount, columnCount, values }: Sparse): void {
  checkBindingSize(device, `a matrix of ${values.length} entries`, 8 * values.length);
  const length = Math.max(rowCount, columnCount);
  checkBindingSize(device, `a vector of ${length} elements`, 8 * length);
}

export class DeviceAlgebra implements Memory<Domain, BufferSpec> {
  readonly #device: GPUDevice;
  readonly #host: Host;
  readonly #tuning: Tuning;
  readonly #common: ShaderPart;
  /** The most workgroups of a step, rounded up to whole loads of their parts of a sum. */
  readonly #maxParts: number;
  readonly #matrices = new Map<Sparse, Domain>();

  private constructor(device: GPUDevice, host: Host, collectives: ShaderPart) {
    [this.#device, this.#host, this.#tuning] = [device, host, tuningFor(device)];
    const { maxWorkgroups, workgroupSize } = this.#tuning;
    const PART_LOADS = Math.ceil(maxWorkgroups / workgroupSize);
    this.#maxParts = PART_LOADS * workgroupSize;
    this.#common = [
      collectives,
      wgsl.sums,
      { SLICE_HEIGHT, HISTORY_LENGTH, PART_LOADS, MAX_WORKGROUPS: this.#maxParts },
    ];
  }

  static async on(device: GPUDevice, host: Host = PLAIN_HOST): Promise<DeviceAlgebra> {
    return new DeviceAlgebra(
      device,
      host,
      await quickCollectives(device, tuningFor(device).workgroupSize, wgsl.sumsSubgroup),
    );
  }

  /** Zeros, of 4 bytes each. */
  vector(length: number, label = 'a vector'): BufferSpec {
    checkBindingSize(this.#device, label, 4 * length);
    return { label, size: 4 * length };
  }

  copy(label: string, contents: NumericArray, storedAs: Precision | 'u32'): BufferSpec {
    return { ...this.vector(contents.length * (storedAs === 'f64' ? 2 : 1), label), contents, storedAs };
  }

  scalars(): BufferSpec {
    return this.vector(HEAD_BYTES / 4 + 3 * this.#maxParts, 'scalars');
  }

  /** Two words for each workgroup. */
  parts(): BufferSpec {
    return this.vector(2 * this.#maxParts, 'parts');
  }

  /** In f32, and in the storage that suits it. */
  matrix(matrix: Sparse): Domain {
    if (!this.#matrices.has(matrix)) {
      const maxSliceWidth = SLICE_WIDTHS[matrix.rowCount < this.#tuning.manyRows ? 'few' : 'many'];
      const stored = store(this.#host, matrix, { sliceHeight: SLICE_HEIGHT, maxSliceWidth });
      this.#matrices.set(matrix, this.#place(stored, 'f32'));
    }
    return this.#matrices.get(matrix) as Domain;
  }

  wideMatrix(matrix: Sparse): Domain {
    return this.#place(asRows(matrix), 'f64');
  }

  step(
    label: string,
    files: ShaderPart,
    over: Domain,
    bindings: Step['bindings'],
    parameters?: Parameters,
  ): Step {
    return {
      shader: linkShader(label, files, over.files ?? false, this.#common),
      parameters: { ...over.parameters, ...parameters },
      bindings: { ...over.bindings, ...bindings },
      workgroups: [over.workgroups],
    };
  }

  /** What must run on x before a step multiplies it by this matrix: one step, or none. */
  beforeProduct({ pieces }: Domain, x: BufferSpec): Step[] {
    return pieces?.parameters.blockCount
      ? [this.step('pieces of long rows', wgsl.pieces, pieces, { x })]
      : [];
  }

  /** y = A x. */
  product(matrix: Domain, x: BufferSpec, y: BufferSpec): Step[] {
    return [...this.beforeProduct(matrix, x), this.step('spmv', wgsl.product, matrix, { x, y })];
  }

  #place(stored: Stored, precision: Precision): Domain {
    const { kind, rowCount, columnCount } = stored;
    const { workgroupSize, inFlight, blocksPerWorkgroup, pieceLength, manyEntries } = this.#tuning;
    const { structure, blockCount } =
      kind === 'rows'
        ? sortIntoBlocks(stored, this.#tuning)
        : { structure: stored.starts, blockCount: Math.ceil(rowCount / workgroupSize) };
    // f64 is bound by arithmetic, and runs seldom: it gains nothing from loads in flight, and little from pieces.
    const isNarrow = precision === 'f32';
    const isNarrowCsr = isNarrow && kind === 'rows';
    const pieces = isNarrowCsr ? listPieces(stored, this.#tuning) : new Uint32Array();
    const sumCount = (pieces.at(-1) ?? -1) + 1;
    const columns = this.copy("the matrix's columns", stored.columns, 'u32');
    const values = {
      ...this.copy("the matrix's values", stored.values, precision),
      ...this.vector(stored.values.length * (isNarrow ? 1 : 2) + sumCount, "the matrix's values"),
    };
    const starts = this.copy("the matrix's row structure", structure, 'u32');
    const [file, bindings] = (
      {
        diagonals: [wgsl.matrixDiagonals, { offsets: columns, values }],
        slices: [wgsl.matrixSlices, { sliceStarts: starts, columns, values }],
        rows: [wgsl.matrixRows, { structure: starts, columns, values }],
      } as const
    )[kind];
    const shared = { IN_FLIGHT: isNarrow ? inFlight : 1, PIECE_LENGTH: pieceLength };
    const own = { DIAGONALS: kind === 'diagonals' ? stored.columns.length : 0, HAS_PIECES: sumCount > 0 };
    const matrix: Domain = {
      parameters: { rowCount, columnCount, blockCount },
      workgroups: this.#grid(blockCount / blocksPerWorkgroup),
      bindings,
      files: [file, isNarrow ? wgsl.scalarF32 : wgsl.scalarF64, shared, own],
    };
    if (!isNarrowCsr || (sumCount === 0 && stored.values.length < manyEntries)) return matrix;
    matrix.pieces = {
      parameters: { rowCount, columnCount, blockCount: pieces.length },
      workgroups: this.#grid(pieces.length),
      bindings: { pieces: this.copy("the matrix's pieces", pieces, 'u32'), columns, values },
      files: [wgsl.matrixPieces, shared],
    };
    return matrix;
  }

  #grid(wanted: number): number {
    const { maxComputeWorkgroupsPerDimension } = this.#device.limits;
    return Math.max(
      1,
      Math.min(Math.ceil(wanted), this.#tuning.maxWorkgroups, maxComputeWorkgroupsPerDimension),
    );
  }
}
