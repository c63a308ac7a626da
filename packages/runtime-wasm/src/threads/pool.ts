// One pool of workers for all packages and runtimes. A batch is a table of kernel calls, which threads take from until
// none is left. The caller takes part, so a batch is done even if no worker is ready, and it returns when all have ended.
import { MAX_THREADS } from '@trefoil/core/internal';
import { PAGE_BYTES } from '../arena.js';
import { spawn, type Thread } from './spawn.js';
import { type Binding, type Kernel, type Layout, type Shared, takeParts } from './worker.js';

/** A module's instance on a shared memory. */
export interface Bound extends Binding {
  exports: Readonly<Record<string, unknown>>;
}

export const MAX_PARTS = 1024;

/** Words in two cache lines, since neighbouring lines are fetched together. */
const LINE = 32;
const LAYOUT: Layout = {
  isOpen: 0,
  mail: 1,
  binding: 2,
  kernel: 3,
  threads: 4,
  parts: 5,
  pages: 6,
  failed: 7,
  inside: LINE,
  summons: 2 * LINE,
  asleep: 2 * LINE + 1,
  taken: 2 * LINE + LINE / 2,
  line: LINE,
  row: 32,
  spinMs: 2,
  fanOut: 4,
};

class Pool {
  readonly #shared: Shared = {
    layout: LAYOUT,
    control: new Int32Array(new SharedArrayBuffer(4 * LINE * (2 + MAX_THREADS))),
    table: new Float64Array(new SharedArrayBuffer(8 * LAYOUT.row * MAX_PARTS)),
  };
  readonly #workers: Thread[] = [];
  readonly #bindings: Bound[] = [];
  #maySpawn = true;
  #maySleep = true;

  get size(): number {
    return this.#workers.length;
  }

  run(bound: Bound, name: string, threads: number, calls: readonly (readonly number[])[]): number[] {
    const { control, table } = this.#shared;
    control[LAYOUT.binding] = this.#numberOf(bound);
    this.#growTo(threads - 1);
    const used = Math.min(threads, this.#workers.length + 1);
    control[LAYOUT.kernel] = Object.keys(bound.exports).indexOf(name);
    control[LAYOUT.threads] = used;
    control[LAYOUT.parts] = calls.length;
    control[LAYOUT.pages] = bound.memory.buffer.byteLength / PAGE_BYTES;
    control[LAYOUT.failed] = 0;
    for (let thread = 0; thread < used; thread++) control[LAYOUT.taken + thread * LINE] = 0;
    for (const [part, args] of calls.entries()) {
      for (let i = 0; i < args.length; i++) table[part * LAYOUT.row + 1 + i] = args[i];
    }

    Atomics.store(control, LAYOUT.isOpen, 1);
    try {
      this.#summon(used - 1);
      takeParts(this.#shared, 0, bound.exports[name] as Kernel);
    } finally {
      // A worker enters before it looks at this, so none is at work once none is inside.
      Atomics.store(control, LAYOUT.isOpen, 0);
      this.#waitForWorkers();
    }
    if (control[LAYOUT.failed]) throw new WebAssembly.RuntimeError(`${name} failed on a worker thread`);
    return calls.map((_, part) => table[part * LAYOUT.row]);
  }

  holds(memory: WebAssembly.Memory): boolean {
    return this.#bindings.some((bound) => bound.memory === memory);
  }

  stop(): void {
    for (const worker of this.#workers) worker.terminate();
  }

  #numberOf(bound: Bound): number {
    if (!this.#bindings.includes(bound)) {
      Atomics.store(this.#shared.control, LAYOUT.mail, this.#bindings.push(bound));
      for (const worker of this.#workers) worker.postMessage({ module: bound.module, memory: bound.memory });
      this.#summon(this.#workers.length);
      for (const i of this.#workers.keys())
        Atomics.notify(this.#shared.control, LAYOUT.summons + (i + 1) * LINE);
    }
    return this.#bindings.indexOf(bound);
  }

  #growTo(count: number): void {
    try {
      while (this.#maySpawn && this.#workers.length < count) {
        const worker = spawn();
        worker.postMessage([this.#shared, this.#workers.push(worker)]);
        for (const { module, memory } of this.#bindings) worker.postMessage({ module, memory });
      }
    } catch {
      // A content security policy, or the permissions of Node.js, can forbid workers.
      this.#maySpawn = false;
    }
  }

  #summon(count: number): void {
    const { control } = this.#shared;
    for (let thread = 1; thread <= count; thread++) Atomics.add(control, LAYOUT.summons + thread * LINE, 1);
  }

  #waitForWorkers(): void {
    const { control } = this.#shared;
    const until = performance.now() + LAYOUT.spinMs;
    for (;;) {
      const inside = Atomics.load(control, LAYOUT.inside);
      if (inside === 0) return;
      if (!this.#maySleep || performance.now() < until) continue;
      try {
        Atomics.wait(control, LAYOUT.inside, inside);
      } catch {
        // A page's main thread may only spin.
        this.#maySleep = false;
      }
    }
  }
}

let pool: Pool | undefined;

export function getPool(): Pool {
  pool ??= new Pool();
  return pool;
}

export function workerCount(): number {
  return pool?.size ?? 0;
}

export function releaseMemory(memory: WebAssembly.Memory): void {
  if (!pool?.holds(memory)) return;
  pool.stop();
  pool = undefined;
}

let owners: FinalizationRegistry<WebAssembly.Memory> | undefined;

/** Workers keep every memory that they have seen, so they end with its owner. The next batch starts new ones. */
export function releaseWith(owner: object, memory: WebAssembly.Memory): void {
  owners ??= new FinalizationRegistry(releaseMemory);
  owners.register(owner, memory);
}
