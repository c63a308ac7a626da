// Shadow memory: who last wrote each cell, and two who read it.
//
// WGSL's atomics are relaxed, so all that orders two accesses of a dispatch is being of one invocation, or a barrier of the
// right kind between two of one workgroup. An access is kept as a stamp and a mark. Each workgroup takes a new stamp at its
// start and at each barrier; the mark has the invocation and the site.
import { alignOf, leavesOf, type Variable } from '@trefoil/wgsl';
import { SITE_BITS } from '../compile/kernel.js';

/** The barrier that orders each address space. */
export const BARRIERS: Readonly<Record<string, string>> = {
  workgroup: 'workgroupBarrier',
  storage: 'storageBarrier',
  handle: 'textureBarrier',
};

/** Stamps only rise, so that those of earlier dispatches need no clearing. */
export class Stamps {
  last = 0;
  /** The dispatch's first. */
  first = 1;
  /** Runs of stamps: where each starts, and whose it is. */
  #starts: number[] = [];
  #owners: number[] = [];

  beginDispatch(): void {
    [this.first, this.#starts, this.#owners] = [this.last + 1, [], []];
  }

  take(workgroup: number): number {
    this.last++;
    if (this.#owners[this.#owners.length - 1] !== workgroup) {
      this.#starts.push(this.last);
      this.#owners.push(workgroup);
    }
    return this.last;
  }

  ownerOf(stamp: number): number {
    let [low, high] = [0, this.#starts.length];
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if (this.#starts[middle] <= stamp) low = middle;
      else high = middle;
    }
    return this.#owners[low];
  }
}

/** What a workgroup's barriers have ordered so far in one kind of memory. */
export class Ordering {
  now = 0;
  /** All that is stamped below this is ordered. */
  floor = 0;
  /** So are the workgroup's own accesses below this. */
  fence = 0;
  /** Stamps from here on are the workgroup's own. Of the earlier ones, only a workgroup that was interrupted has any. */
  start = 0;
  ownsEarlier: ((stamp: number) => boolean) | undefined = undefined;
  writeCount = 0;

  isOwn(stamp: number): boolean {
    return stamp >= this.start || (this.ownsEarlier?.(stamp) ?? false);
  }

  isUnordered(stamp: number, mark: number, ownMark: number): boolean {
    if (stamp < this.floor) return false;
    return !this.isOwn(stamp) || (stamp >= this.fence && (mark ^ ownMark) >>> SITE_BITS !== 0);
  }
}

/** A stamp and a mark for each cell. The three are apart so that the system gives pages only to those that are used. */
export class Cells {
  readonly count: number;
  readonly writes: Uint32Array;
  readonly reads: Uint32Array;
  readonly otherReads: Uint32Array;

  constructor(count: number) {
    this.count = count;
    [this.writes, this.reads, this.otherReads] = [0, 1, 2].map(() => new Uint32Array(2 * count));
  }
}

/** Read-only memory cannot race, since WebGPU lets nothing write to it in the same dispatch. */
export function hasShadow({ isWritable, type }: Variable): boolean {
  return isWritable && leavesOf(type).some(({ kind }) => kind !== 'atomic');
}

/** A cell is a scalar or a whole vector: a write to one component may touch them all. */
export function cellBytesOf({ type }: Variable): number {
  const cells = leavesOf(type).filter(({ kind }) => kind !== 'atomic');
  return Math.min(...cells.map(alignOf));
}

export type OnRace = (offset: number, stamp: number, mark: number, ownMark: number) => void;

/** One workgroup's view of one variable's cells. */
export class Shadow {
  readonly #cells: Cells;
  readonly #shift: number;
  readonly #ordering: Ordering;
  readonly #onRace: OnRace;

  constructor(cells: Cells, cellBytes: number, ordering: Ordering, onRace: OnRace) {
    this.#cells = cells;
    this.#shift = Math.log2(cellBytes);
    this.#ordering = ordering;
    this.#onRace = onRace;
  }

  /** The two reads that are kept are of different workgroups if any were, and else of different invocations. Any writer then meets one. */
  read(offset: number, mark: number): void {
    const { writes, reads, otherReads } = this.#cells;
    const ordering = this.#ordering;
    const at = (offset >>> this.#shift) * 2;
    if (ordering.isUnordered(writes[at], writes[at + 1], mark))
      this.#onRace(offset, writes[at], writes[at + 1], mark);
    const stamp = reads[at];
    if (ordering.isUnordered(stamp, reads[at + 1], mark)) {
      const other = otherReads[at];
      if (other < ordering.floor || ordering.isOwn(other) || !ordering.isOwn(stamp)) {
        otherReads[at] = stamp;
        otherReads[at + 1] = reads[at + 1];
      }
    }
    reads[at] = ordering.now;
    reads[at + 1] = mark;
  }

  write(offset: number, mark: number): void {
    const { writes, reads, otherReads } = this.#cells;
    const ordering = this.#ordering;
    const at = (offset >>> this.#shift) * 2;
    if (ordering.isUnordered(writes[at], writes[at + 1], mark))
      this.#onRace(offset, writes[at], writes[at + 1], mark);
    if (reads[at] >= ordering.floor) {
      if (ordering.isUnordered(reads[at], reads[at + 1], mark))
        this.#onRace(offset, reads[at], reads[at + 1], mark);
      if (ordering.isUnordered(otherReads[at], otherReads[at + 1], mark))
        this.#onRace(offset, otherReads[at], otherReads[at + 1], mark);
    }
    writes[at] = ordering.now;
    writes[at + 1] = mark;
    ordering.writeCount++;
  }
}

/** A device's cells. Every dispatch borrows from them, so they take no more than the largest dispatch needs. */
export class ShadowPool {
  stamps: Stamps = new Stamps();
  #cells: Cells[] = [];

  /** Begins a dispatch, and gives cells for each count. */
  lend(counts: readonly number[]): Cells[] {
    if (this.stamps.last >= 2 ** 30) [this.stamps, this.#cells] = [new Stamps(), []];
    this.stamps.beginDispatch();
    const lent: Cells[] = [];
    const largestFirst = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
    for (const [rank, i] of largestFirst.entries()) {
      if (!(this.#cells[rank]?.count >= counts[i])) this.#cells[rank] = new Cells(counts[i]);
      lent[i] = this.#cells[rank];
    }
    return lent;
  }
}
