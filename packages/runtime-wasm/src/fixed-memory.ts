// A module on a memory of its own that never grows, so that arrays in it stay valid.
import { canShareMemory, threadLimit } from '@trefoil/core/internal';
import { Arena, MAX_PAGES, PAGE_BYTES } from './arena.js';
import { compile, type EmbeddedModule } from './runtime.js';
import { type Bound, releaseMemory, releaseWith } from './threads/pool.js';
import { sizeFor, Team } from './threads/team.js';
import type { Kernel } from './threads/worker.js';

export interface ArrayClass<Array> {
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): Array;
  new (buffer: ArrayBuffer, offset: number, length: number): Array;
}

/** The arguments of a loop that is both TypeScript and AssemblyScript. */
type Call = readonly (number | ArrayBufferView)[];

/** A module, and the kind of memory that it was compiled for. */
export interface FixedModule {
  module: WebAssembly.Module;
  shared: boolean;
}

/** A loop takes about this long for each element of its longest array. */
const MS_PER_ELEMENT = 1e-6;

/** Gives the module for so many workers; or undefined where WASM cannot be had. */
export async function loadFixed(
  embedded: EmbeddedModule,
  mayShare: boolean,
): Promise<(workers: number | undefined) => FixedModule | undefined> {
  const kinds = typeof WebAssembly !== 'object' ? [] : mayShare && canShareMemory() ? [false, true] : [false];
  const modules = await Promise.all(kinds.map((shared) => compile(embedded, shared).catch(() => undefined)));
  return (workers) => {
    const shared = kinds.length > 1 && threadLimit(workers) > 1;
    const module = modules[Number(shared)];
    return module && { module, shared };
  };
}

export class FixedMemory {
  readonly buffer: ArrayBuffer;
  readonly arena: Arena;
  readonly shared: boolean;
  readonly #bound: Bound;

  /** Only pages that are touched take memory. Throws a RangeError where that much address space cannot be had. */
  constructor({ module, shared }: FixedModule, byteLength: number) {
    const pages = Math.min(MAX_PAGES, Math.ceil(byteLength / PAGE_BYTES) + 1);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
    this.#bound = { module, memory, exports: new WebAssembly.Instance(module, { env: { memory } }).exports };
    [this.buffer, this.arena, this.shared] = [memory.buffer, new Arena(memory), shared];
    if (shared) releaseWith(this, memory);
  }

  /** Lets the workers go of it now, and not only once this is collected. */
  release(): void {
    releaseMemory(this.#bound.memory);
  }

  /** For a loop over so many elements, in at most so many parts. */
  team(elements: number, workers: number | undefined, mostParts: number): Team<Record<string, Kernel>> {
    return new Team(this.#bound, sizeFor(elements * MS_PER_ELEMENT, workers, this.shared ? mostParts : 1));
  }

  /**
   * Calls a loop once for each list of arguments, in any order or at once, and gives the results in order. An array that
   * did not fit here is an ordinary one, and then the loop runs as JavaScript, from `plain`.
   */
  run(plain: object, name: string, calls: readonly Call[], workers: number | undefined): number[] {
    let [longest, isInside] = [0, true];
    const addressOf = (arg: Call[number]): number => {
      if (typeof arg === 'number') return arg;
      longest = Math.max(longest, (arg as Uint32Array).length);
      isInside &&= arg.buffer === this.buffer;
      return arg.byteOffset;
    };
    const addressed = calls.map((args) => args.map(addressOf));
    return isInside
      ? this.team(longest, workers, calls.length).run(name, addressed)
      : calls.map((args) => Reflect.get(plain, name)(...args));
  }
}
