// Lays out in WASM memory what assembly/combine.ts works on.
import type { WasmRuntime } from '@trefoil/runtime-wasm';
import { Workspace } from '@trefoil/runtime-wasm/internal';
import { embedded } from '../generated/wasm.js';
import { type Host, PLAIN_HOST } from '../host.js';
import type { Combination, Memory } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import { type Layout, type StorageKind, type Stored, store } from '../storage.js';

/** The exports of assembly/index.ts. */
export interface Kernels extends Record<StorageKind, (step: number) => number> {
  advance(bytes: number, x: number, p: number, z: number, alpha: number, beta: number): void;
  reduceResidual(bytes: number, r: number, q: number, alpha: number, weights: number, sums: number): void;
}

export interface Module {
  runtime: WasmRuntime;
  kernels: Kernels;
}

interface Resident {
  kind: StorageKind;
  /** A Combination's fields from `rowCount` to `values`. */
  fields: number[];
}

const SLICE = 8;
const LAYOUT: Layout = { sliceHeight: SLICE, maxSliceWidth: 2 ** 20, sharesSlices: true };

export async function loadModule(runtime: WasmRuntime): Promise<Module> {
  return { runtime, kernels: await runtime.instantiate<Kernels>(embedded) };
}

export function paddedBytes(length: number): number {
  return 8 * SLICE * Math.ceil(length / SLICE);
}

/** A vector is its address. */
export class WasmMemory implements Memory<Resident, number> {
  readonly #module: Module;
  readonly #host: Host;
  readonly #workspace: Workspace;
  readonly #matrices = new Map<Sparse, Resident>();
  #zeros: number | undefined;

  constructor(module: Module, host: Host = PLAIN_HOST) {
    this.#host = host;
    this.#module = module;
    this.#workspace = new Workspace(module.runtime);
  }

  vector(length: number): number {
    return this.#workspace.allocate('f64', paddedBytes(length) / 8 + 2 * SLICE).pointer + 8 * SLICE;
  }

  /** Any allocation may empty it. */
  view(vector: number, length: number): Float64Array {
    return new Float64Array(this.#module.runtime.memory.buffer, vector, length);
  }

  matrix(matrix: Sparse): Resident {
    if (!this.#matrices.has(matrix))
      this.#matrices.set(matrix, this.stored(store(this.#host, matrix, LAYOUT)));
    return this.#matrices.get(matrix) as Resident;
  }

  stored({ kind, rowCount, starts, columns, values }: Stored): Resident {
    const arrays = [
      this.#workspace.store('u32', starts),
      this.#workspace.store('u32', columns),
      this.#workspace.store('f64', values),
    ];
    return { kind, fields: [rowCount, kind === 'diagonals' ? columns.length : 0, ...arrays] };
  }

  /** Gives what runs the step. That gives y·u if `formsDot`. */
  prepare(step: Combination<Resident, number>, formsDot = false): () => number {
    const { matrix, x, y, productFactor, uFactor, vFactor } = step;
    this.#zeros ??= this.vector(0);
    const [readsU, readsV] = [formsDot || uFactor !== 0, vFactor !== 0];
    const [u, v] = [readsU ? step.u : this.#zeros, readsV ? step.v : this.#zeros];
    const factors = new Uint32Array(Float64Array.of(productFactor, uFactor, vFactor).buffer);
    const address = this.#workspace.store('u32', [
      ...factors,
      ...matrix.fields,
      x,
      u,
      v,
      y,
      Number(readsU),
      Number(readsV),
    ]);
    const kernel = this.#module.kernels[matrix.kind];
    return () => kernel(address);
  }

  /** Runs `build`, and frees everything if that fails. */
  guard<Result>(build: () => Result): Result {
    try {
      return build();
    } catch (error) {
      this.free();
      throw error;
    }
  }

  free(): void {
    this.#workspace.free();
  }
}
