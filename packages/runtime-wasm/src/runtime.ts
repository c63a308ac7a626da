import { MAX_COUNT, messageOf, STORED_ARRAYS, type StoredType, TrefoilError } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { Arena, MAX_PAGES } from './arena.js';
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
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

export function hasWasmSimd(): boolean {
  return typeof WebAssembly === 'object' && WebAssembly.validate(decode(SIMD_PROBE));
}

const compiled = new Map<EmbeddedModule, Promise<WebAssembly.Module>>();

/** For instances on memories of their own. */
export async function compileUnshared(module: EmbeddedModule): Promise<WebAssembly.Module> {
  if (!compiled.has(module)) compiled.set(module, WebAssembly.compile(decode(module.unshared)));
  return compiled.get(module) as Promise<WebAssembly.Module>;
}

/** One memory that every package's kernels share, so data can pass between them without a copy. */
export class WasmRuntime {
  readonly memory: WebAssembly.Memory;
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
  }

  /** A zeroed array in this memory. */
  allocate<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    const array = this.reserve(type, length);
    array.view.fill(0);
    return array;
  }

  /** An array with whatever its place last held. Pages that are never touched take no memory. */
  reserve<Type extends StoredType>(type: Type, length: number): WasmArray<Type> {
    checkChoice('type', type, Object.keys(STORED_ARRAYS));
    checkInteger('length', length, 0, MAX_COUNT);
    const pointer = this.#arena.allocate(length * STORED_ARRAYS[type].BYTES_PER_ELEMENT);
    return new WasmArray(type, length, this.memory, pointer, () => this.#arena.free(pointer));
  }

  /** The module's exports, bound to this memory. Each module is compiled once. */
  instantiate<Exports>(module: EmbeddedModule): Promise<Exports> {
    let exports = this.#instances.get(module);
    if (!exports) {
      const bytes = decode(this.shared ? module.shared : module.unshared);
      exports = WebAssembly.instantiate(bytes, { env: { memory: this.memory } }).then(
        ({ instance }) => instance.exports,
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

/** The runtime that the packages use unless given another. */
export function getWasmRuntime(): WasmRuntime {
  defaultRuntime ??= new WasmRuntime();
  return defaultRuntime;
}
