import type { SortedCsrMatrix, ThreadOptions } from '@trefoil/core';
import { copyInto, copyOf, refusal } from '@trefoil/core/internal';
import { productMs } from '../costs.js';
import { productOf } from '../multigrid/cycle.js';
import { asRows } from '../storage.js';
import { type Module, WasmMemory } from './memory.js';

/** A matrix in WASM memory. Both vectors are views of that memory, which any allocation may empty: ask again, do not keep them. */
export interface WasmProduct {
  readonly x: Float64Array;
  readonly y: Float64Array;
  /** y = A x. Unless x is finite, y may have NaN in any row. */
  run(options?: ThreadOptions): void;
  destroy(): void;
}

/** `storeIn` puts the matrix in memory. */
export function createProduct(
  module: Module,
  { rowCount, columnCount, values }: SortedCsrMatrix,
  storeIn: (memory: WasmMemory) => ReturnType<WasmMemory['matrix']>,
): WasmProduct {
  const memory = new WasmMemory(module);
  return memory.guard(() => {
    const [x, y] = [memory.vector(columnCount), memory.vector(rowCount)];
    const run = memory.prepare(productOf(y, storeIn(memory), x));
    const ms = productMs(values.length);
    let isDestroyed = false;
    const alive = <Value>(value: Value): Value => {
      if (isDestroyed) throw refusal('this product was destroyed');
      return value;
    };
    return {
      get x() {
        return memory.view(alive(x), columnCount);
      },
      get y() {
        return memory.view(alive(y), rowCount);
      },
      run: (options) => void alive(run)(module.team(ms, options?.workers)),
      destroy() {
        isDestroyed = true;
        memory.free();
      },
    };
  });
}

export function multiplyOnce(
  module: Module,
  [matrix, x]: [SortedCsrMatrix, Float64Array],
  options?: ThreadOptions,
): Float64Array<ArrayBuffer> {
  const product = createProduct(module, matrix, (memory) => memory.stored(asRows(matrix)));
  try {
    copyInto(product.x, x);
    product.run(options);
    return copyOf(product.y);
  } finally {
    product.destroy();
  }
}
