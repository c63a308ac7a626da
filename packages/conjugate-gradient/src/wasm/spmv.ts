import { type SortedCsrMatrix, TrefoilError } from '@trefoil/core';
import { getWasmRuntime } from '@trefoil/runtime-wasm';
import { productOf } from '../multigrid/cycle.js';
import { asRows, type Stored } from '../storage.js';
import { loadModule, type Module, WasmMemory } from './memory.js';

/** A matrix in WASM memory. Both vectors are views of that memory, which any allocation may empty: ask again, do not keep them. */
export interface WasmProduct {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** y = A x. Unless x is finite, y may have NaN in any row. */
  run(): void;
  destroy(): void;
}

/** `storeIn` puts the matrix in memory. */
export function createProduct(
  module: Module,
  { rowCount, columnCount }: Pick<Stored, 'rowCount' | 'columnCount'>,
  storeIn: (memory: WasmMemory) => ReturnType<WasmMemory['matrix']>,
): WasmProduct {
  const memory = new WasmMemory(module);
  return memory.guard(() => {
    const [x, y] = [memory.vector(columnCount), memory.vector(rowCount)];
    const run = memory.prepare(productOf(y, storeIn(memory), x));
    let isDestroyed = false;
    const alive = <Value>(value: Value): Value => {
      if (isDestroyed) throw new TrefoilError('invalid-argument', 'this product was destroyed');
      return value;
    };
    return {
      get x() {
        return memory.view(alive(x), columnCount);
      },
      get y() {
        return memory.view(alive(y), rowCount);
      },
      run: () => void alive(run)(),
      destroy() {
        isDestroyed = true;
        memory.free();
      },
    };
  });
}

export function multiplyOnce(module: Module, [matrix, x]: [SortedCsrMatrix, Float64Array]): Float64Array {
  const product = createProduct(module, matrix, (memory) => memory.stored(asRows(matrix)));
  try {
    product.x.set(x);
    product.run();
    return product.y.slice();
  } finally {
    product.destroy();
  }
}

export async function loadWasmSpmv(): Promise<(job: [SortedCsrMatrix, Float64Array]) => Float64Array> {
  const module = await loadModule(getWasmRuntime());
  return (job) => multiplyOnce(module, job);
}
