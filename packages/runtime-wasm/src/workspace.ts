import type { NumericArray, StoredType } from '@trefoil/core';
import { copyInto, type Pausable } from '@trefoil/core/internal';
import type { WasmRuntime } from './runtime.js';
import type { WasmArray } from './wasm-array.js';

/** Allocations that are freed together. */
export class Workspace {
  readonly #runtime: WasmRuntime;
  readonly #arrays: WasmArray<StoredType>[] = [];

  constructor(runtime: WasmRuntime) {
    this.#runtime = runtime;
  }

  allocate<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    const array = this.#runtime.allocate(type, length);
    this.#arrays.push(array);
    return array;
  }

  /** As `allocate`, but not cleared. */
  reserve<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    const array = this.#runtime.reserve(type, length);
    this.#arrays.push(array);
    return array;
  }

  /** The address of a copy. */
  store(type: StoredType, values: NumericArray | readonly number[]): number {
    const array = this.reserve(type, values.length);
    if (ArrayBuffer.isView(values)) copyInto(array.view, values);
    else array.view.set(values);
    return array.pointer;
  }

  free(): void {
    for (const array of this.#arrays.splice(0)) array.free();
  }
}

/** What `work` allocates is freed when it returns, throws or is aborted. */
export function* withWorkspace<Result>(
  runtime: WasmRuntime,
  work: (workspace: Workspace) => Pausable<Result>,
): Pausable<Result> {
  const workspace = new Workspace(runtime);
  try {
    return yield* work(workspace);
  } finally {
    workspace.free();
  }
}
