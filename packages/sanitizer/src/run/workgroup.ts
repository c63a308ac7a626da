// Runs a workgroup's invocations in turn, each until it stops for the others. A kernel's code knows this object as G.
import { sizeOf, type Variable } from '@trefoil/wgsl';
import { type CompiledShader, type Coroutine, type Indeterminate, SITE_BITS } from '../compile/kernel.js';
import { BoundTexture } from '../textures/functions.js';
import type { Dispatch } from './dispatch.js';
import type { Actor } from './faults.js';
import { Invocation } from './invocation.js';
import { digestOf, hasComeRound } from './loops.js';
import { Memory } from './memory.js';
import { Cells, cellBytesOf, hasShadow, type OnRace, Ordering, Shadow } from './shadow.js';
import { stepSubgroup } from './subgroups.js';
import { watched } from './trace.js';

/** Thrown through a kernel's code to end its dispatch. */
export const STOP: object = {};

const resume: Coroutine['next'] = Object.getPrototypeOf(function* () {}).prototype.next;

/** It is used for one workgroup after another. */
export class Workgroup {
  index = 0;
  readonly id: number[] = [0, 0, 0];
  readonly counts: readonly number[];
  /** Of all its loops so far, and the most that one loop may take. */
  turns = 0;
  readonly maxTurns: number;
  /** The last atomic in storage whose value it took. */
  readonly polled = { invocation: 0, site: -1, offset: 0 };

  readonly #dispatch: Dispatch;
  readonly #kernel: CompiledShader;
  readonly #invocations: Invocation[];
  readonly #inOrder: Invocation[];
  readonly #subgroups: Invocation[][] = [];
  readonly #orderings = { workgroup: new Ordering(), storage: new Ordering(), handle: new Ordering() };
  readonly #memories: Memory[] = [];
  readonly #main: (invocation: Invocation) => Coroutine | undefined;
  #lastBarrier = -1;
  #cursor = 0;

  constructor(dispatch: Dispatch) {
    const { kernel, order, subgroupSize } = dispatch;
    [this.#dispatch, this.#kernel, this.counts, this.maxTurns] = [
      dispatch,
      kernel,
      dispatch.counts,
      dispatch.maxTurns,
    ];
    this.#invocations = order.map((_, index) => new Invocation(index));
    this.#inOrder = order.map((index) => this.#invocations[index]);
    for (let first = 0; first < order.length; first += subgroupSize)
      this.#subgroups.push(this.#invocations.slice(first, first + subgroupSize));
    this.#main = kernel.link(
      this,
      kernel.variables.map((variable) => this.#bind(variable)),
    );
  }

  #bind(variable: Variable): object {
    const ordering = this.#orderings[variable.space as 'storage'];
    const { faults, stamps, watches } = this.#dispatch;
    const onRace =
      (bound?: () => BoundTexture): OnRace =>
      (offset, stamp, mark, ownMark) => {
        const [site, ownSite] = [mark % 2 ** SITE_BITS, ownMark % 2 ** SITE_BITS];
        const isOwn = ordering.isOwn(stamp);
        if (faults.isRepeat(isOwn ? 'race' : 'race-across', site, ownSite)) return;
        const [time, ownTime] = [stamp - stamps.first, ordering.now - stamps.first];
        const accesses = [
          { site, invocation: mark >>> SITE_BITS, workgroup: stamps.ownerOf(stamp), time },
          { site: ownSite, invocation: ownMark >>> SITE_BITS, workgroup: this.index, time: ownTime },
        ];
        const barrier = isOwn && stamp < ordering.now ? this.#lastBarrier : undefined;
        faults.race({ variable, offset, accesses }, bound?.().addressOf(offset), barrier);
      };
    const shadowOf = (
      cells: Cells | undefined,
      cellBytes: number,
      bound?: () => BoundTexture,
    ): Shadow | undefined =>
      cells &&
      watched(new Shadow(cells, cellBytes, ordering, onRace(bound)), watches, variable, (watch, mark) =>
        watch.touch(this.index, ordering.now - stamps.first, mark),
      );

    if (variable.space === 'workgroup') {
      const bytes = new Uint8Array(Math.ceil(sizeOf(variable.type) / 4) * 4);
      const cells = hasShadow(variable)
        ? new Cells(Math.ceil(bytes.length / cellBytesOf(variable)))
        : undefined;
      this.#memories.push(new Memory(bytes, shadowOf(cells, cellBytesOf(variable))));
      return this.#memories[this.#memories.length - 1];
    }
    const [resource, cells] = [this.#dispatch.resources.get(variable), this.#dispatch.cells.get(variable)];
    if (resource instanceof Uint8Array) return new Memory(resource, shadowOf(cells, cellBytesOf(variable)));
    if (!resource || !('levels' in resource)) return resource as object;
    const texture: BoundTexture = new BoundTexture(
      variable,
      resource,
      shadowOf(cells, 1, () => texture),
      this.#dispatch.readsZeroOutside,
    );
    return texture;
  }

  begin(index: number): void {
    const [x, y] = this.counts;
    this.index = index;
    [this.id[0], this.id[1], this.id[2]] = [
      index % x,
      Math.floor(index / x) % y,
      Math.floor(index / (x * y)),
    ];
    this.turns = 0;
    this.polled.site = -1;
    for (const memory of this.#memories) memory.clear();
    const now = this.#dispatch.stamps.take(index);
    for (const ordering of Object.values(this.#orderings))
      Object.assign(ordering, {
        now,
        start: now,
        fence: now,
        floor: this.#dispatch.stamps.first,
        ownsEarlier: undefined,
      });
    this.#orderings.workgroup.floor = now;
    const { privates } = this.#kernel;
    for (const invocation of this.#invocations) {
      invocation.state = 'ready';
      invocation.steps = undefined;
      if (privates.length > 0) invocation.privates = privates.slice();
    }
    // Of any two invocations, each comes first in some workgroup.
    this.#inOrder.reverse();
  }

  /** After other workgroups have run. */
  resume(): void {
    const { stamps } = this.#dispatch;
    const now = stamps.take(this.index);
    const ownsEarlier = (stamp: number): boolean => stamps.ownerOf(stamp) === this.index;
    for (const ordering of Object.values(this.#orderings))
      Object.assign(ordering, { start: now, ownsEarlier });
  }

  /** Until it is done, is held at an atomic, or can do nothing more but wait. It pauses now and then at a barrier. */
  run(): 'done' | 'held' | 'waiting' | 'paused' {
    if (!this.#kernel.canStop) {
      for (const invocation of this.#inOrder) this.#main(invocation);
      return 'done';
    }
    let quietDigest: string | undefined;
    for (let rounds = 1; ; rounds++) {
      if (!this.#runReady()) return 'held';
      if (this.#passBarrier(true)) {
        if (rounds > 4096 && quietDigest === undefined) return 'paused';
        continue;
      }
      let hasStepped = false;
      for (const subgroup of this.#subgroups)
        hasStepped = stepSubgroup(subgroup, this.#kernel.sites) || hasStepped;
      if (hasStepped) continue;
      const spinning = this.#invocations.filter(({ state }) => state === 'loop');
      if (spinning.length === 0) {
        if (this.#passBarrier(false)) continue;
        return 'done';
      }
      const digest = this.#digest([]);
      const isStuck = digest === quietDigest && !this.#invocations.some(({ hasMoved }) => hasMoved);
      quietDigest = digest;
      for (const invocation of this.#invocations) invocation.hasMoved = false;
      for (const invocation of spinning) invocation.state = 'ready';
      if (!isStuck) continue;
      this.#dispatch.noteWait(this, this.actor(spinning[0], spinning[0].site));
      return 'waiting';
    }
  }

  /** Tells whether all got to a stop, and none was held. */
  #runReady(): boolean {
    const inOrder = this.#inOrder;
    const { sites } = this.#kernel;
    for (let i = this.#cursor; i < inOrder.length; i++) {
      const invocation = inOrder[i];
      if (invocation.state !== 'ready') continue;
      invocation.steps ??= this.#main(invocation);
      const site = resume.call(invocation.steps).value;
      const state = site === undefined ? 'done' : sites[site].kind;
      if (state === 'atomic') {
        this.#cursor = i;
        return false;
      }
      invocation.state = state;
      invocation.site = site ?? -1;
      invocation.hasMoved = state !== 'loop';
    }
    this.#cursor = 0;
    return true;
  }

  /** With `needsAll`, only if every invocation is at the same one. */
  #passBarrier(needsAll: boolean): boolean {
    const invocations = this.#invocations;
    const waiting = needsAll ? invocations[0] : invocations.find(({ state }) => state === 'barrier');
    if (waiting?.state !== 'barrier') return false;
    const { site } = waiting;
    for (const other of invocations) {
      if (other.site === site) continue;
      if (needsAll) return false;
      this.#dispatch.faults.divergence(this.actor(waiting, site), this.actor(other, other.site));
      break;
    }
    for (const invocation of invocations) if (invocation.state === 'barrier') invocation.state = 'ready';
    const now = this.#dispatch.stamps.take(this.index);
    const { workgroup, storage, handle } = this.#orderings;
    workgroup.now = storage.now = handle.now = now;
    const { name } = this.#kernel.sites[site];
    if (name === 'storageBarrier') storage.fence = now;
    else if (name === 'textureBarrier') handle.fence = now;
    else workgroup.fence = workgroup.floor = now;
    this.#lastBarrier = site;
    for (const watch of this.#dispatch.watches) watch.passBarrier(this.index, site);
    return true;
  }

  #digest(lists: readonly ArrayLike<unknown>[]): string {
    const { storage, handle } = this.#orderings;
    const counts = [this.#dispatch.changeCount, storage.writeCount, handle.writeCount];
    return digestOf([counts, ...lists, ...this.#memories.map(({ u32 }) => u32)]);
  }

  actor({ index }: Invocation, site: number): Actor {
    return { site, invocation: index, workgroup: this.index };
  }

  // What follows is called by a kernel's code.

  /** Gives a number other than 0, for `writeOutside`. */
  outside(
    invocation: Invocation,
    site: number,
    index: number | string,
    length: number | string,
    name?: string,
  ): number {
    const { faults } = this.#dispatch;
    if (!faults.isRepeat('out-of-bounds', site, site))
      faults.outOfBounds(this.actor(invocation, site), index, length, name);
    return site + 1;
  }

  writeOutside(outside: number): void {
    this.#dispatch.faults.writtenOutside.add(outside - 1);
  }

  /** Gives a number to go on with. */
  use(invocation: Invocation, site: number, value: Indeterminate): number {
    const { faults } = this.#dispatch;
    if (!faults.isRepeat('subgroup', value.site, site))
      faults.indeterminate(value, this.actor(invocation, site));
    return 0;
  }

  holdsAt(site: number): boolean {
    return this.#dispatch.holdsAt(site);
  }

  poll({ index }: Invocation, site: number, offset: number): void {
    this.polled.invocation = index;
    this.polled.site = site;
    this.polled.offset = offset;
  }

  publish(invocation: Invocation, site: number, offset: number): void {
    this.#dispatch.publish(this, invocation, site, offset);
  }

  repeats(
    invocation: Invocation,
    site: number,
    turn: number,
    registers: unknown[],
    lists: unknown[][],
  ): boolean {
    if ((turn & 0xfff) === 0xfff) this.#dispatch.tellProgress();
    return hasComeRound(invocation.sightings, site, turn, registers, () =>
      this.#digest([invocation.privates, ...lists]),
    );
  }

  spin(invocation: Invocation, site: number): never {
    this.#dispatch.faults.endless(this.actor(invocation, site));
    throw STOP;
  }

  outrun(invocation: Invocation, site: number): never {
    this.#dispatch.faults.endless(this.actor(invocation, site), this.maxTurns);
    throw STOP;
  }
}
