import { LEAST_THREAD_MS, threadLimit } from '@trefoil/core/internal';
import { compile, type EmbeddedModule, type WasmRuntime } from '../runtime.js';
import { type Bound, getPool, MAX_PARTS, workerCount } from './pool.js';
import type { Kernel } from './worker.js';

/** Starting the workers takes about this long, so by default they wait until as much work has gone by. */
const START_MS = 30;
let workSoFarMs = 0;

type KernelName<Kernels> = {
  [Name in keyof Kernels]: Kernels[Name] extends (...args: never[]) => unknown ? Name : never;
}[keyof Kernels] &
  string;

type ArgumentsOf<Kernel> = Kernel extends (...args: infer Args) => unknown ? Args : never;

/** The threads of one call. What a part computes must not depend on `size`, nor on the thread that takes it. */
export class Team<Kernels> {
  readonly size: number;
  readonly #bound: Bound;

  constructor(bound: Bound, size: number) {
    this.size = size;
    this.#bound = bound;
  }

  /** Calls a kernel once for each part, in any order or at once, and gives the results in order. */
  run<Name extends KernelName<Kernels>>(
    name: Name,
    calls: readonly Readonly<ArgumentsOf<Kernels[Name]>>[],
  ): number[] {
    const rows = calls as readonly (readonly number[])[];
    const kernel = this.#bound.exports[name] as Kernel;
    if (this.size === 1 || rows.length < 2) return rows.map((args) => kernel(...args));
    const results: number[] = [];
    for (let first = 0; first < rows.length; first += MAX_PARTS) {
      const batch = rows.slice(first, first + MAX_PARTS);
      results.push(...getPool().run(this.#bound, name, Math.min(this.size, batch.length), batch));
    }
    return results;
  }

  /** The same, with the arguments that `argumentsOf` gives for each part. */
  each<Name extends KernelName<Kernels>, Part>(
    name: Name,
    parts: readonly Part[],
    argumentsOf: (part: Part, index: number) => Readonly<ArgumentsOf<Kernels[Name]>>,
  ): number[] {
    return this.run(name, parts.map(argumentsOf));
  }
}

/** A package's kernels on one runtime. */
export interface Module<Kernels> {
  runtime: WasmRuntime;
  kernels: Kernels;
  /** For work that takes one thread about `ms`, and has at most so many parts. */
  team(ms: number, workers: number | undefined, mostParts?: number): Team<Kernels>;
}

export function sizeFor(ms: number, workers: number | undefined, mostParts: number): number {
  const size = Math.min(threadLimit(workers), Math.floor(ms / LEAST_THREAD_MS), mostParts);
  if (size < 2) return 1;
  workSoFarMs += ms;
  return workers !== undefined || workerCount() > 0 || workSoFarMs > START_MS ? size : 1;
}

const bindings = new WeakMap<WebAssembly.Exports, Bound>();

export async function loadModule<Kernels>(
  runtime: WasmRuntime,
  embedded: EmbeddedModule,
): Promise<Module<Kernels>> {
  const exports = await runtime.instantiate<WebAssembly.Exports>(embedded);
  const module = await compile(embedded, runtime.shared);
  const bound = bindings.get(exports) ?? { module, memory: runtime.memory, exports };
  bindings.set(exports, bound);
  return {
    runtime,
    kernels: exports as Kernels,
    team: (ms, workers, mostParts = MAX_PARTS) =>
      new Team(bound, sizeFor(ms, workers, runtime.shared ? mostParts : 1)),
  };
}
