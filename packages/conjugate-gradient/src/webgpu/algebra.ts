// Describes matrices and vectors on a device, and the steps that work on them.
import { invalidArgument } from '@trefoil/core/internal';
import {
  type BufferSpec,
  checkBindingSize,
  linkShader,
  maxBindingBytes,
  type OwnedRecipe,
  type Ownership,
  ownRecipe,
  type Parameters,
  quickCollectives,
  type Recipe,
  type ShaderPart,
  type Step,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/webgpu-wgsl.js';
import { type Host, PLAIN_HOST } from '../host.js';
import type { Memory } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import { type Stored, store } from '../storage.js';
import { SLACK } from '../uneven.js';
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

export interface DeviceMatrix extends Domain {
  stored: Stored;
  values: BufferSpec;
  /** Only for a solver's own matrix: the same in f64. Those values are uploaded, and a step must round them into these. */
  wide?: DeviceMatrix;
}

/** The widest slice where there are few rows, and where there are many. */
const SLICE_WIDTHS = { few: 12, many: 64 };

const WORDS = { u32: 1, f32: 1, f64: 2 };

/** On threads, where an upload would round on one. */
export function narrowed(host: Host, vector: Float64Array): Float32Array {
  const result = host.room.floats(vector.length);
  host.loops.narrow(vector.length, vector, result);
  return result;
}

export function matrixOf({ matrix }: { matrix: Sparse | undefined }): Sparse {
  if (matrix) return matrix;
  throw invalidArgument('matrix', () => {}, 'CSR on the webgpu backend, which cannot call JavaScript');
}

/** The largest arrays of a matrix that is kept in f64, so that a refusal comes before any packing or allocation. */
export function checkWideFits(device: GPUDevice, { rowCount, columnCount, values }: Sparse): void {
  checkBindingSize(device, `a matrix of ${values.length} entries`, 8 * values.length);
  const length = Math.max(rowCount, columnCount);
  checkBindingSize(device, `a vector of ${length} elements`, 8 * length);
}

export class DeviceAlgebra implements Memory<DeviceMatrix, BufferSpec> {
  readonly #device: GPUDevice;
  readonly #host: Host;
  /** Holds what is only there to be uploaded. */
  readonly #transient: Host;
  readonly #tuning: Tuning;
  readonly #precision: Precision;
  readonly #common: ShaderPart;
  /** The most workgroups of a step, rounded up to whole loads of their parts of a sum. */
  readonly maxParts: number;
  readonly #matrices = new Map<Sparse, DeviceMatrix>();

  private constructor(device: GPUDevice, host: Host, precision: Precision, collectives: ShaderPart) {
    [this.#transient, this.#precision] = [host.scope(), precision];
    [this.#device, this.#host, this.#tuning] = [device, host, tuningFor(device)];
    const { maxWorkgroups, workgroupSize } = this.#tuning;
    const PART_LOADS = Math.ceil(maxWorkgroups / workgroupSize);
    this.maxParts = PART_LOADS * workgroupSize;
    this.#common = [
      collectives,
      precision === 'f32' ? wgsl.sums : wgsl.wideSums,
      {
        SLICE_HEIGHT,
        HISTORY_LENGTH,
        PART_LOADS,
        MAX_WORKGROUPS: this.maxParts,
        SLACK_EXPONENT: Math.log2(SLACK),
      },
    ];
  }

  /** Its sums, vectors and matrices are of that precision. */
  static async on(
    device: GPUDevice,
    host: Host = PLAIN_HOST,
    precision: Precision = 'f32',
  ): Promise<DeviceAlgebra> {
    const quickSum = precision === 'f32' ? wgsl.sumsSubgroup : undefined;
    return new DeviceAlgebra(
      device,
      host,
      precision,
      await quickCollectives(device, tuningFor(device).workgroupSize, quickSum),
    );
  }

  /** Makes the recipe's buffers and uploads their contents. */
  async own<Buffers>(name: string, recipe: Recipe, ownership?: Ownership): Promise<OwnedRecipe<Buffers>> {
    return ownRecipe<Buffers>(this.#device, name, recipe, ownership).finally(this.#transient.free);
  }

  /** Zeros. */
  vector(length: number, label = 'a vector'): BufferSpec {
    return this.words(length * WORDS[this.#precision], label);
  }

  words(length: number, label = 'a vector'): BufferSpec {
    checkBindingSize(this.#device, label, 4 * length);
    return { label, size: 4 * length };
  }

  copy(label: string, given: Uint32Array | Float64Array, storedAs: Precision | 'u32'): BufferSpec {
    const spec = this.words(given.length * WORDS[storedAs], label);
    return {
      ...spec,
      contents: storedAs === 'f32' ? narrowed(this.#transient, given as Float64Array) : given,
      storedAs,
    };
  }

  scalars(): BufferSpec {
    return this.words(HEAD_BYTES / 4 + 3 * this.maxParts, 'scalars');
  }

  /** Two words for each workgroup. */
  parts(): BufferSpec {
    return this.words(2 * this.maxParts, 'parts');
  }

  /** In the storage that suits it. Padding never makes it too large for a binding. */
  matrix(matrix: Sparse, { isWideToo = false, isMirrored = false } = {}): DeviceMatrix {
    if (!this.#matrices.has(matrix)) {
      const bytes = isWideToo || this.#precision === 'f64' ? 8 : 4;
      const stored = store(this.#host, matrix, {
        sliceHeight: SLICE_HEIGHT,
        maxSliceWidth: SLICE_WIDTHS[matrix.rowCount < this.#tuning.manyRows ? 'few' : 'many'],
        maxEntries: Math.min(maxBindingBytes(this.#device) / bytes, 2 ** 31 - 1),
        isMirrored,
      });
      this.#matrices.set(matrix, this.place(stored, isWideToo));
    }
    return this.#matrices.get(matrix) as DeviceMatrix;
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

  place(stored: Stored, isWideToo = false): DeviceMatrix {
    const { kind, rowCount, columnCount } = stored;
    const { workgroupSize, inFlight, blocksPerWorkgroup, pieceLength, manyEntries } = this.#tuning;
    const { structure, blockCount } =
      kind === 'rows'
        ? sortIntoBlocks(this.#transient, stored, this.#tuning)
        : { structure: stored.starts, blockCount: Math.ceil(rowCount / workgroupSize) };
    const columns = this.copy("the matrix's columns", stored.columns, 'u32');
    const starts = this.copy("the matrix's row structure", structure, 'u32');

    const as = (precision: Precision): DeviceMatrix => {
      // f64 is bound by arithmetic: it gains nothing from loads in flight, and little from pieces.
      const isNarrow = precision === 'f32';
      const isNarrowCsr = isNarrow && kind === 'rows';
      const pieces = isNarrowCsr ? listPieces(stored, this.#tuning) : new Uint32Array();
      const sumCount = (pieces.at(-1) ?? -1) + 1;
      const values = {
        ...(!(isNarrow && isWideToo) && this.copy("the matrix's values", stored.values, precision)),
        ...this.words(stored.values.length * WORDS[precision] + sumCount, "the matrix's values"),
      };
      const [file, bindings] = (
        {
          diagonals: [wgsl.matrixDiagonals, { offsets: columns, values }],
          slices: [wgsl.matrixSlices, { sliceStarts: starts, columns, values }],
          rows: [wgsl.matrixRows, { structure: starts, columns, values }],
        } as const
      )[kind];
      const shared = { IN_FLIGHT: isNarrow ? inFlight : 1, PIECE_LENGTH: pieceLength };
      const own = {
        DIAGONALS: isNarrow && kind === 'diagonals' ? stored.columns.length : 1,
        IS_MIRRORED: stored.isMirrored === true,
        HAS_PIECES: sumCount > 0,
      };
      const matrix: DeviceMatrix = {
        parameters: { rowCount, columnCount, blockCount },
        workgroups: this.#grid(blockCount / blocksPerWorkgroup),
        bindings,
        files: [file, isNarrow ? wgsl.scalarF32 : wgsl.scalarF64, shared, own],
        stored,
        values,
      };
      if (!isNarrowCsr || (sumCount === 0 && stored.values.length < manyEntries)) return matrix;
      matrix.pieces = {
        parameters: { rowCount, columnCount, blockCount: pieces.length },
        workgroups: this.#grid(pieces.length),
        bindings: { pieces: this.copy("the matrix's pieces", pieces, 'u32'), columns, values },
        files: [wgsl.matrixPieces, shared],
      };
      return matrix;
    };
    return isWideToo ? { ...as('f32'), wide: as('f64') } : as(this.#precision);
  }

  #grid(wanted: number): number {
    const { maxComputeWorkgroupsPerDimension } = this.#device.limits;
    return Math.max(
      1,
      Math.min(Math.ceil(wanted), this.#tuning.maxWorkgroups, maxComputeWorkgroupsPerDimension),
    );
  }
}
