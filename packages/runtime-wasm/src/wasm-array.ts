import type { ElementType, StoredArrays, StoredType } from '@trefoil/core';
import { bufferOf, refusal, viewOf } from '@trefoil/core/internal';

/** An array that lives in WASM memory, where kernels read it without a copy. It stays until `free()`. */
export class WasmArray<Type extends StoredType = ElementType> {
  readonly type: Type;
  readonly length: number;
  readonly memory: WebAssembly.Memory;
  readonly #pointer: number;
  #release: (() => void) | undefined;

  /** Use `WasmRuntime.allocate`. */
  constructor(type: Type, length: number, memory: WebAssembly.Memory, pointer: number, release: () => void) {
    this.type = type;
    this.length = length;
    this.memory = memory;
    this.#pointer = pointer;
    this.#release = release;
  }

  get pointer(): number {
    if (!this.#release) throw refusal('this WasmArray was freed');
    return this.#pointer;
  }

  /** The elements. Any allocation may grow the memory and so empty earlier views: ask again, do not keep it. */
  get view(): StoredArrays[Type] {
    return viewOf(this.type, bufferOf(this.memory), this.pointer, this.length);
  }

  free(): void {
    this.#release?.();
    this.#release = undefined;
  }
}
