import {
  MAX_COUNT,
  messageOf,
  type NumericArray,
  STORED_ARRAYS,
  type StoredType,
  TrefoilError,
} from '@trefoil/core';
import { bufferOf, canShareMemory, checkChoice, checkInteger, memoryOf } from '@trefoil/core/internal';
import { Arena, MAX_PAGES } from './arena.js';
import { releaseWith } from './threads/pool.js';
import { WasmArray } from './wasm-array.js';

/** One module in base64, built for each kind of imported memory. */
export interface EmbeddedModule {
  unshared: string;
  shared: string;
}

/** A piece stays in cache between its copy and its kernel. Copying a whole array first doubles a sum's time. */
export const PIECE_BYTES = 65536;
const SCRATCH_PIECES = 3;

/** Room for the scratch pieces. Growing detaches a buffer, after which V8 runs all typed-array loops slower. */
const INITIAL_PAGES = SCRATCH_PIECES + 1;

/** A module with one function, which returns `i8x16.splat(0)`. */
const SIMD_PROBE = 'AGFzbQEAAAABBQFgAAF7AwIBAAoIAQYAQQD9Dws=';

function decode(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

export function hasWasmSimd(): boolean {
  return typeof WebAssembly === 'object' && WebAssembly.validate(decode(SIMD_PROBE));
}

const compiled = new Map<string, Promise<WebAssembly.Module>>();

export function compile(module: EmbeddedModule, shared: boolean): Promise<WebAssembly.Module> {
  const base64 = shared ? module.shared : module.unshared;
  if (!compiled.has(base64)) compiled.set(base64, WebAssembly.compile(decode(base64)));
  return compiled.get(base64) as Promise<WebAssembly.Module>;
}

/** One memory that every package's kernels share, so data can pass between them without a copy. */
export class WasmRuntime {
  readonly memory: WebAssembly.Memory;
  /** Only kernels on shared memory can use threads. */
  readonly shared: boolean;
  /**
   * Addresses of `PIECE_BYTES` each, for use within one synchronous call. They are set aside at the start so
   * that a call never grows the memory, which would empty an input that is a view of it.
   */
  readonly scratch: readonly number[];
  readonly #arena: Arena;
  readonly #instances = new Map<EmbeddedModule, Promise<WebAssembly.Exports>>();

  constructor({ shared = false }: { shared?: boolean } = {}) {
    if (!hasWasmSimd())
      throw new TrefoilError('backend-unavailable', 'this JavaScript engine has no WebAssembly SIMD');
    try {
      this.memory = new WebAssembly.Memory({ initial: INITIAL_PAGES, maximum: MAX_PAGES, shared });
    } catch (cause) {
      throw new TrefoilError('backend-unavailable', `no WebAssembly memory: ${messageOf(cause)}`, { cause });
    }
    this.shared = shared;
    this.#arena = new Arena(this.memory);
    this.scratch = Array.from({ length: SCRATCH_PIECES }, () => this.#arena.allocate(PIECE_BYTES));
    if (shared) releaseWith(this, this.memory);
  }

  /** Whether this is a view of the memory. One of shared memory lasts through growth, with the buffer that it had. */
  holds(view: ArrayBufferView): boolean {
    return view.buffer === bufferOf(this.memory) || memoryOf(view) === this.memory;
  }

  /** The array, or a copy if it is a view that an allocation may empty. */
  lasting<Values extends NumericArray>(array: Values): Values {
    // A Buffer's own slice() is a view.
    return !this.shared && this.holds(array) ? (Uint8Array.prototype.slice.call(array) as Values) : array;
  }

  /** A zeroed array in this memory. */
  allocate<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    const array = this.reserve(type, length);
    // Shared memory is filled an element at a time, so the widest are quickest. An allocation ends on a cache line.
    new Float64Array(this.memory.buffer, array.pointer, Math.ceil(array.view.byteLength / 8)).fill(0);
    return array;
  }

  /** An array with whatever its place last held. Pages that are never touched take no memory. */
  reserve<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    checkChoice('type', type, Object.keys(STORED_ARRAYS));
    checkInteger('length', length, 0, MAX_COUNT);
    bufferOf(this.memory);
    const pointer = this.#arena.allocate(length * STORED_ARRAYS[type].BYTES_PER_ELEMENT);
    return new WasmArray(type, length, this.memory, pointer, () => this.#arena.free(pointer));
  }

  /** The module's exports, bound to this memory. Each module is compiled once. */
  instantiate<Exports>(module: EmbeddedModule): Promise<Exports> {
    let exports = this.#instances.get(module);
    if (!exports) {
      exports = compile(module, this.shared).then(
        async (own) => (await WebAssembly.instantiate(own, { env: { memory: this.memory } })).exports,
        // A page's content security policy can forbid compiling.
        (cause: unknown) => {
          throw new TrefoilError('backend-unavailable', `WebAssembly did not compile: ${messageOf(cause)}`, {
            cause,
          });
        },
      );
      this.#instances.set(module, exports);
    }
    return exports as Promise<Exports>;
  }
}

let defaultRuntime: WasmRuntime | undefined;
let sharedRuntime: WasmRuntime | undefined;

/** The runtime of the `/wasm` entries, unless they are given another. Its memory is not shared, so it has one thread. */
export function getWasmRuntime(): WasmRuntime {
  defaultRuntime ??= new WasmRuntime();
  return defaultRuntime;
}

/** The runtime of the one-call functions, whose kernels use threads. Where memory cannot be shared, the default one. */
export function getSharedRuntime(): WasmRuntime {
  try {
    sharedRuntime ??= canShareMemory() ? new WasmRuntime({ shared: true }) : getWasmRuntime();
  } catch {
    // Shared memory reserves all its addresses at once, which a small device may refuse.
    sharedRuntime = getWasmRuntime();
  }
  return sharedRuntime;
}
