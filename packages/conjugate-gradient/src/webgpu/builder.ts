// Puts matrices and vectors on a device, and makes the dispatches that work on them.
import type { NumericArray } from '@trefoil/core';
import type { Session } from '@trefoil/runtime-webgpu';
import {
  type BufferRange,
  checkBindingSize,
  constants,
  createDispatch,
  type Dispatch,
  f64Source,
  getPipeline,
  quickCollectives,
  releaseBuffers,
  runSession,
  STORAGE_USAGE,
  UNIFORM_USAGE,
  u64Source,
  unroll,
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
type Binding = GPUBuffer | GPUBufferBinding | undefined;

export interface DeviceMatrix {
  rowCount: number;
  columnCount: number;
  blockCount: number;
  /** Bindings 1 to 3, and the shader text that reads them. */
  buffers: (GPUBuffer | undefined)[];
  source: string;
  workgroups: number;
  /** Only for CSR in f32 that has very long rows or many entries. Its `blockCount` may be 0. */
  pieces?: DeviceMatrix;
}

export interface Kernel {
  label: string;
  sources: readonly string[];
  /** A kernel without a matrix has only `rowCount` and `workgroups`. */
  over: Pick<DeviceMatrix, 'rowCount' | 'workgroups'> & Partial<DeviceMatrix>;
  /** The rest of a Shape, from `formsDot` on. */
  factors?: readonly [formsDot: boolean, product: number, u: number, v: number];
}

/** Takes the bindings that follow the matrix's, or else the uniform. */
export type Bind = (bindings: readonly Binding[]) => Dispatch;

/** The widest slice where there are few rows, and where there are many. */
const SLICE_WIDTHS = { few: 12, many: 64 };

/** The largest arrays of a matrix that is kept in f64, so that a refusal comes before any packing or allocation. */
export function checkWideFits(device: GPUDevice, { rowCount, columnCount, values }: Sparse): void {
  checkBindingSize(device, `a matrix of ${values.length} entries`, 8 * values.length);
  const length = Math.max(rowCount, columnCount);
  checkBindingSize(device, `a vector of ${length} elements`, 8 * length);
}

export class Builder implements Memory<DeviceMatrix, GPUBuffer> {
  readonly device: GPUDevice;
  readonly #session: Session;
  readonly #host: Host;
  readonly #tuning: Tuning;
  readonly #buffers: GPUBuffer[] = [];
  readonly #uploads: [GPUBuffer, NumericArray, Precision | 'u32'][] = [];
  readonly #matrices = new Map<Sparse, DeviceMatrix>();

  private constructor(session: Session, host: Host) {
    this.#host = host;
    this.device = session.device;
    this.#session = session;
    this.#tuning = tuningFor(session.device);
  }

  /** What `build` allocates lasts until `destroy`. A failure frees it. */
  static async build<Built>(
    device: GPUDevice,
    build: (builder: Builder) => Promise<Built>,
    { host = PLAIN_HOST, signal }: { host?: Host; signal?: AbortSignal | undefined } = {},
  ): Promise<Built & { destroy(): void }> {
    let buffers: GPUBuffer[] = [];
    const destroy = (): void => releaseBuffers(device, buffers.splice(0));
    const work = async (session: Session): Promise<Built> => {
      const builder = new Builder(session, host);
      buffers = builder.#buffers;
      const built = await build(builder);
      for (const [buffer, array, type] of builder.#uploads.splice(0))
        await session.upload(buffer, array, { type });
      builder.#matrices.clear();
      await session.finish();
      return built;
    };
    try {
      return { ...(await runSession(device, work, signal)), destroy };
    } catch (error) {
      destroy();
      throw error;
    }
  }

  /** Zeros, of 4 bytes each. */
  vector(length: number, label = 'a vector', usage = STORAGE_USAGE): GPUBuffer {
    const size = Math.max(16, 4 * length);
    checkBindingSize(this.device, label, size);
    const buffer = this.#session.guard(() => this.device.createBuffer({ label, size, usage }));
    this.#buffers.push(buffer);
    return buffer;
  }

  /** A copy, which is there once the build has ended. */
  copy(label: string, array: NumericArray, type: Precision | 'u32', usage = STORAGE_USAGE): GPUBuffer {
    const buffer = this.vector(array.length * (type === 'f64' ? 2 : 1), label, usage);
    this.fill(buffer, array, type);
    return buffer;
  }

  /** The start of `buffer`, once the build has ended. */
  fill(buffer: GPUBuffer, array: NumericArray, type: Precision | 'u32'): void {
    this.#uploads.push([buffer, array, type]);
  }

  /** WebGPU binds no empty range, so an empty vector of the caller's gets one of two spare buffers. */
  standIns(): (range: BufferRange, spare: 0 | 1) => Binding {
    const spares = [this.vector(0), this.vector(0)];
    return (range, spare) => (range.size > 0 ? range : spares[spare]);
  }

  scalars(): GPUBuffer {
    return this.vector(HEAD_BYTES / 4 + 3 * this.#partLoads * this.#tuning.workgroupSize, 'scalars');
  }

  /** Two words for each workgroup. */
  parts(): GPUBuffer {
    return this.vector(2 * this.#partLoads * this.#tuning.workgroupSize, 'parts');
  }

  /** In f32, and in the storage that suits it. */
  matrix(matrix: Sparse): DeviceMatrix {
    if (!this.#matrices.has(matrix)) {
      const maxSliceWidth = SLICE_WIDTHS[matrix.rowCount < this.#tuning.manyRows ? 'few' : 'many'];
      const stored = store(this.#host, matrix, { sliceHeight: SLICE_HEIGHT, maxSliceWidth });
      this.#matrices.set(matrix, this.#place(stored, 'f32'));
    }
    return this.#matrices.get(matrix) as DeviceMatrix;
  }

  wideMatrix(matrix: Sparse): DeviceMatrix {
    return this.#place(asRows(matrix), 'f64');
  }

  async kernel({
    label,
    sources,
    over,
    factors: [formsDot, ...factors] = [false, 0, 0, 0],
  }: Kernel): Promise<Bind> {
    const { device } = this;
    const { workgroupSize } = this.#tuning;
    const words = Uint32Array.of(
      over.rowCount,
      over.columnCount ?? 0,
      over.blockCount ?? 0,
      Number(formsDot),
      0,
      0,
      0,
      0,
    );
    new Float32Array(words.buffer).set(factors, 4);
    const shape = this.copy('shape', words, 'u32', UNIFORM_USAGE);
    const code = [
      await quickCollectives(device, workgroupSize, wgsl.sumsSubgroup),
      constants({
        SLICE_HEIGHT,
        HISTORY_LENGTH,
        PART_LOADS: this.#partLoads,
        MAX_WORKGROUPS: this.#partLoads * workgroupSize,
      }),
      wgsl.sums,
      wgsl.scalars,
      over.source ?? '',
      ...sources,
    ];
    const pipeline = await this.#session.wait(getPipeline(device, label, unroll(code.join('\n'))));
    return (bindings) => {
      const all = [shape, ...(over.buffers ?? []), ...bindings].map(
        (own) => own && ('buffer' in own ? own : { buffer: own }),
      );
      return createDispatch(device, pipeline, all, [over.workgroups]);
    };
  }

  /** A kernel on buffers of the builder's own. */
  async dispatch(kernel: Kernel, bindings: readonly Binding[]): Promise<Dispatch> {
    return this.bind(await this.kernel(kernel), bindings);
  }

  bind(bind: Bind, bindings: readonly Binding[]): Dispatch {
    return this.#session.guard(() => bind(bindings));
  }

  /** What must run on x before a kernel multiplies it by this matrix: one kernel, or none. */
  async beforeProduct({ pieces }: DeviceMatrix): Promise<Bind[]> {
    if (!pieces?.blockCount) return [];
    return [await this.kernel({ label: 'pieces of long rows', sources: [wgsl.pieces], over: pieces })];
  }

  get #partLoads(): number {
    return Math.ceil(this.#tuning.maxWorkgroups / this.#tuning.workgroupSize);
  }

  #place(stored: Stored, precision: Precision): DeviceMatrix {
    const { kind, rowCount, columnCount, columns, values } = stored;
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
    const entries = [
      this.copy("the matrix's columns", columns, 'u32'),
      this.vector(values.length * (isNarrow ? 1 : 2) + sumCount, "the matrix's values"),
    ];
    this.fill(entries[1], values, precision);
    const shared = constants({ IN_FLIGHT: isNarrow ? inFlight : 1, PIECE_LENGTH: pieceLength });
    const source = [
      shared,
      constants({ DIAGONALS: kind === 'diagonals' ? columns.length : 0, HAS_PIECES: sumCount > 0 }),
      ...(isNarrow ? [wgsl.scalarF32] : [u64Source, f64Source, wgsl.scalarF64]),
      { diagonals: wgsl.matrixDiagonals, slices: wgsl.matrixSlices, rows: wgsl.matrixRows }[kind],
    ].join('\n');
    const matrix = {
      rowCount,
      columnCount,
      blockCount,
      buffers: [
        kind === 'diagonals' ? undefined : this.copy("the matrix's row structure", structure, 'u32'),
        ...entries,
      ],
      source,
      workgroups: this.#grid(blockCount / blocksPerWorkgroup),
    };
    if (!isNarrowCsr || (sumCount === 0 && values.length < manyEntries)) return matrix;
    return {
      ...matrix,
      pieces: {
        ...matrix,
        blockCount: pieces.length,
        buffers: [this.copy("the matrix's pieces", pieces, 'u32'), ...entries],
        source: shared + wgsl.matrixPieces,
        workgroups: this.#grid(pieces.length),
      },
    };
  }

  #grid(wanted: number): number {
    const { maxComputeWorkgroupsPerDimension } = this.device.limits;
    return Math.max(
      1,
      Math.min(Math.ceil(wanted), this.#tuning.maxWorkgroups, maxComputeWorkgroupsPerDimension),
    );
  }
}
