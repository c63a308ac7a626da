// A module on a memory of its own that never grows, so that arrays in it stay valid.
import { Arena, MAX_PAGES, PAGE_BYTES } from './arena.js';
import { type Bound, releaseMemory, releaseWith } from './threads/pool.js';
import { sizeFor, Team } from './threads/team.js';
import type { Kernel } from './threads/worker.js';

export class FixedMemory {
  readonly buffer: ArrayBuffer;
  readonly arena: Arena;
  readonly shared: boolean;
  readonly #bound: Bound;

  /** `module` was compiled for that kind of memory. Only pages that are touched take memory. */
  constructor(module: WebAssembly.Module, byteLength: number, shared: boolean) {
    const pages = Math.min(MAX_PAGES, Math.ceil(byteLength / PAGE_BYTES) + 1);
    const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
    this.#bound = { module, memory, exports: new WebAssembly.Instance(module, { env: { memory } }).exports };
    [this.buffer, this.arena, this.shared] = [memory.buffer, new Arena(memory), shared];
    if (shared) releaseWith(this, memory);
  }

  get exports(): Bound['exports'] {
    return this.#bound.exports;
  }

  /** Lets the workers go of it now, and not only once this is collected. */
  release(): void {
    releaseMemory(this.#bound.memory);
  }

  /** For work that takes one thread about `ms`, and has at most so many parts. */
  team(ms: number, workers: number | undefined, mostParts: number): Team<Record<string, Kernel>> {
    return new Team(this.#bound, sizeFor(ms, workers, this.shared ? mostParts : 1));
  }
}
