// Runs a dispatch's workgroups, mostly one after another.
//
// That alone would hide a wait on an earlier workgroup. So the first to reach each atomic on storage is held there, as WebGPU
// allows, while all the rest run. One that then goes round a loop for ever, until the held ones move, was waiting for them.
import type { Pausable } from '@trefoil/core/internal';
import type { Variable } from '@trefoil/wgsl';
import type { CompiledShader } from '../compile/kernel.js';
import { texelCountOf, type View } from '../textures/image.js';
import { type Actor, Faults } from './faults.js';
import type { Invocation } from './invocation.js';
import { createRandom, Scattered, shuffled } from './order.js';
import { type Cells, cellBytesOf, hasShadow, type ShadowPool, type Stamps } from './shadow.js';
import type { Watch } from './trace.js';
import { STOP, Workgroup } from './workgroup.js';

/** A buffer's bound bytes, a texture's view, or a sampler. */
export type Resource = Uint8Array | View | GPUSamplerDescriptor;

export interface Launch {
  kernel: CompiledShader;
  counts: readonly number[];
  resources: ReadonlyMap<Variable, Resource>;
  subgroupSize: number;
  seed: number;
  readsZeroOutside: boolean;
  maxIterations: number | undefined;
  onProgress(done: number): void;
}

/** As many as a large GPU holds at once. */
const MAX_RESIDENT = 256;
/** Seconds of work. A loop may also pass over its buffers many times. */
const LEAST_TURNS = 2 ** 27;
const TURNS_PER_BYTE = 4;

interface Wait {
  workgroup: Workgroup;
  loop: Actor;
  poll: Actor | undefined;
  offset: number;
  release?: Actor;
}

export class Dispatch {
  readonly kernel: CompiledShader;
  readonly counts: readonly number[];
  readonly resources: Launch['resources'];
  readonly subgroupSize: number;
  readonly readsZeroOutside: boolean;
  readonly maxTurns: number;
  readonly order: readonly number[];
  readonly stamps: Stamps;
  readonly cells: Map<Variable, Cells>;
  readonly faults: Faults;
  readonly watches: readonly Watch[];
  /** Rises whenever something happens that could end a wait. */
  changeCount = 0;

  readonly #onProgress: Launch['onProgress'];
  readonly #fresh: Scattered;
  readonly #heldSites = new Set<number>();
  readonly #held: Workgroup[] = [];
  /** With the `changeCount` at which each last tried. */
  readonly #waiting = new Map<Workgroup, number>();
  #waits: Wait[] = [];
  #hasWaited = false;
  #done = 0;

  constructor(launch: Launch, pool: ShadowPool, watches: readonly Watch[] = []) {
    this.watches = watches;
    ({ kernel: this.kernel, counts: this.counts, resources: this.resources } = launch);
    ({
      subgroupSize: this.subgroupSize,
      readsZeroOutside: this.readsZeroOutside,
      onProgress: this.#onProgress,
    } = launch);
    const [random, product] = [
      createRandom(launch.seed),
      (sizes: readonly number[]) => sizes[0] * sizes[1] * sizes[2],
    ];
    // Each workgroup begins by reversing it.
    this.order = shuffled(product(this.kernel.entry.workgroupSize), random).reverse();
    this.#fresh = new Scattered(product(this.counts), random);
    this.faults = new Faults(this.kernel, this.counts, this.subgroupSize);

    const sizeOf = (own: Resource): number =>
      own instanceof Uint8Array ? own.length : 'levels' in own ? texelCountOf(own) : 0;
    const bound = [...this.resources];
    this.maxTurns =
      launch.maxIterations ??
      bound.reduce((turns, [, own]) => turns + TURNS_PER_BYTE * sizeOf(own), LEAST_TURNS);
    const written = bound.filter(
      ([own]) =>
        hasShadow(own) || (own.type.kind === 'texture' && own.type.storage?.access.endsWith('write')),
    );
    const cells = pool.lend(
      written.map(([own, resource]) => Math.ceil(sizeOf(resource) / (hasShadow(own) ? cellBytesOf(own) : 1))),
    );
    this.cells = new Map(written.map(([variable], i) => [variable, cells[i]]));
    this.stamps = pool.stamps;
  }

  *run(): Pausable<void> {
    try {
      yield* this.#runAll();
    } catch (error) {
      if (error !== STOP) throw error;
    }
  }

  *#runAll(): Pausable<void> {
    const idle: Workgroup[] = [];
    for (let workgroup = this.#next(idle); workgroup; workgroup = this.#next(idle)) {
      let state: ReturnType<Workgroup['run']>;
      do {
        state = workgroup.run();
        this.tellProgress();
        yield;
      } while (state === 'paused');
      if (state === 'held') this.#held.push(workgroup);
      else if (state === 'waiting') this.#waiting.set(workgroup, this.changeCount);
      else {
        this.#finish(workgroup);
        idle.push(workgroup);
      }
    }
    const stuck = this.#waits.find(({ workgroup }) => this.#waiting.has(workgroup));
    if (stuck?.poll && (this.#fresh.left > 0 || stuck.release))
      this.faults.wait(stuck.loop, stuck.poll, stuck.offset, stuck.release, true);
    else if (stuck) this.faults.endless(stuck.loop, undefined, stuck.poll);
  }

  #next(idle: Workgroup[]): Workgroup | undefined {
    const hasRoom = this.#fresh.left > 0 && this.#held.length + this.#waiting.size < MAX_RESIDENT;
    if (hasRoom && !(this.#hasWaited && this.#held.length > 0)) {
      const workgroup = idle.pop() ?? new Workgroup(this);
      workgroup.begin(this.#fresh.take());
      return workgroup;
    }
    const resumed =
      this.#held.pop() ?? [...this.#waiting].findLast(([, tried]) => tried < this.changeCount)?.[0];
    if (resumed) this.#waiting.delete(resumed);
    resumed?.resume();
    return resumed;
  }

  #finish(workgroup: Workgroup): void {
    this.#done++;
    this.changeCount++;
    if (this.#waits.length === 0) return;
    for (const { workgroup: own, loop, poll, offset, release } of this.#waits)
      if (own === workgroup) this.faults.wait(loop, poll, offset, release, false);
    this.#waits = this.#waits.filter((wait) => wait.workgroup !== workgroup);
  }

  tellProgress(): void {
    this.#onProgress(this.#done);
  }

  holdsAt(site: number): boolean {
    if (this.#hasWaited || this.#fresh.left === 0 || this.#heldSites.has(site)) return false;
    this.#heldSites.add(site);
    return true;
  }

  /** From the first wait on, workgroups run in the order that the author counted on, so that there are results too. */
  noteWait(workgroup: Workgroup, loop: Actor): void {
    this.#hasWaited = true;
    this.#fresh.sort();
    if (this.#waits.some((wait) => wait.workgroup === workgroup && wait.loop.site === loop.site)) return;
    const { invocation, site, offset } = workgroup.polled;
    this.#waits.push({
      workgroup,
      loop,
      poll: site < 0 ? undefined : { site, invocation, workgroup: workgroup.index },
      offset,
    });
  }

  publish(workgroup: Workgroup, invocation: Invocation, site: number, offset: number): void {
    this.changeCount++;
    const { sites } = this.kernel;
    for (const wait of this.#waits) {
      const isPolled =
        wait.poll && sites[wait.poll.site].variable === sites[site].variable && wait.offset === offset;
      if (isPolled && wait.workgroup !== workgroup) wait.release ??= workgroup.actor(invocation, site);
    }
  }
}
