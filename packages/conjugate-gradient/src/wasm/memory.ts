// Lays out in WASM memory what assembly/combine.ts works on.
import { stretches } from '@trefoil/core/internal';
import type { WasmRuntime } from '@trefoil/runtime-wasm';
import {
  loadModule as loadKernels,
  type Module as ModuleOf,
  type Team as TeamOf,
  Workspace,
} from '@trefoil/runtime-wasm/internal';
import { embedded, type Kernels } from '../generated/wasm.js';
import { type Host, PLAIN_HOST } from '../host.js';
import type { Combination, Memory } from '../multigrid/cycle.js';
import type { Sparse } from '../multigrid/sparse.js';
import { type Layout, type StorageKind, type Stored, store } from '../storage.js';

export type Module = ModuleOf<Kernels>;
export type Team = TeamOf<Kernels>;

interface Resident {
  kind: StorageKind;
  /** A Combination's fields from `rowCount` to `values`. */
  fields: number[];
  /** Ranges of rows. They depend on the matrix alone, so their dots add up to the same bits for any team. */
  blocks: [number, number][];
  repack: Stored['repack'];
  /** Holds its arrays. */
  workspace: Workspace;
}

const SLICE = 8;
/** Enough that a call costs little beside it, and few enough that a middling matrix has a block for every thread. */
const BLOCK_ENTRIES = 2 ** 15;
const LAYOUT: Layout = { sliceHeight: SLICE, maxSliceWidth: 2 ** 20, sharesSlices: true };

export function loadModule(runtime: WasmRuntime): Promise<Module> {
  return loadKernels(runtime, embedded);
}

export function paddedBytes(length: number): number {
  return 8 * SLICE * Math.ceil(length / SLICE);
}

/** A vector is its address. */
export class WasmMemory implements Memory<Resident, number> {
  readonly #module: Module;
  readonly #host: Host;
  readonly #workspace: Workspace;
  /** Holds the prepared steps. */
  readonly #steps: Workspace;
  readonly #workspaces = new Set<Workspace>();
  readonly #matrices = new Map<Sparse, Resident>();
  #zeros: number | undefined;

  constructor(module: Module, host: Host = PLAIN_HOST) {
    this.#host = host;
    this.#module = module;
    [this.#workspace, this.#steps] = [this.#newWorkspace(), this.#newWorkspace()];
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

  /** Stores a matrix's new values. They may take other room, so all steps must be prepared again. */
  replace(matrix: Sparse): void {
    const resident = this.matrix(matrix);
    for (const old of [resident.workspace, this.#steps]) old.free();
    Object.assign(resident, this.stored(resident.repack(matrix.values), resident.workspace));
  }

  stored(
    { kind, rowCount, starts, columns, values, repack }: Stored,
    workspace = this.#newWorkspace(),
  ): Resident {
    const arrays = [
      workspace.store('u32', starts),
      workspace.store('u32', columns),
      workspace.store('f64', values),
    ];
    const width = kind === 'diagonals' ? columns.length : 0;
    const entriesPerRow = Math.max(1, width || values.length / Math.max(1, rowCount));
    const blocks = stretches(rowCount, SLICE * Math.ceil(BLOCK_ENTRIES / entriesPerRow / SLICE));
    return { kind, fields: [rowCount, width, ...arrays], blocks, repack, workspace };
  }

  /** Gives what runs the step. That gives y·u if `formsDot`. */
  prepare(step: Combination<Resident, number>, formsDot = false): (team: Team) => number {
    const { matrix, x, y, productFactor, uFactor, vFactor } = step;
    this.#zeros ??= this.vector(0);
    const [readsU, readsV] = [formsDot || uFactor !== 0, vFactor !== 0];
    const [u, v] = [readsU ? step.u : this.#zeros, readsV ? step.v : this.#zeros];
    const factors = new Uint32Array(Float64Array.of(productFactor, uFactor, vFactor).buffer);
    const address = this.#steps.store('u32', [
      ...factors,
      ...matrix.fields,
      x,
      u,
      v,
      y,
      Number(readsU),
      Number(readsV),
    ]);
    const calls = matrix.blocks.map((block) => [address, ...block] as const);
    return (team) => team.run(matrix.kind, calls).reduce((dot, part) => dot + part, 0);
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
    for (const workspace of this.#workspaces) workspace.free();
  }

  #newWorkspace(): Workspace {
    const workspace = new Workspace(this.#module.runtime);
    this.#workspaces.add(workspace);
    return workspace;
  }
}
