// What a dispatch did wrong, put into words.
import { elementOf, positionOf, strideOf, type Type, type Variable } from '@trefoil/wgsl';
import type { CompiledShader, Indeterminate, Site } from '../compile/kernel.js';
import type { Fault } from '../log.js';
import { BARRIERS } from './shadow.js';

/** An invocation at a site. Both it and its workgroup are flat indices. */
export interface Actor {
  site: number;
  invocation: number;
  workgroup: number;
}

/** Two accesses that nothing orders, the earlier first. `time` is a stamp, counted from the dispatch's first. */
export interface Race {
  variable: Variable;
  /** In bytes, or a texel's index. */
  offset: number;
  cell: string;
  accesses: (Actor & { time: number })[];
}

type Tally = 'race' | 'race-across' | 'out-of-bounds' | 'subgroup' | 'deadlock';

const STOPPED = 'The dispatch was stopped, so its results are incomplete';

/** Such as `[3].position`, down to a scalar or a vector. */
function pathTo(type: Type, offset: number): string {
  if (type.kind === 'struct') {
    const member = type.members.findLast((own) => own.offset <= offset) ?? type.members[0];
    return `.${member.name}${pathTo(member.type, offset - member.offset)}`;
  }
  if (type.kind !== 'array' && type.kind !== 'matrix') return '';
  return `[${Math.floor(offset / strideOf(type))}]${pathTo(elementOf(type), offset % strideOf(type))}`;
}

export function idOf(index: number, [x, y, z]: readonly number[]): string {
  const id = [index % x, Math.floor(index / x) % y, Math.floor(index / (x * y))];
  return y * z === 1 ? String(index) : `(${id.slice(0, z > 1 ? 3 : 2).join(', ')})`;
}

export class Faults {
  /** The sites of indices through which something was written. */
  readonly writtenOutside: Set<number> = new Set();
  readonly races: Race[] = [];
  readonly #kernel: CompiledShader;
  readonly #counts: readonly number[];
  readonly #subgroupSize: number;
  readonly #tallies = new Map<Tally, Map<number, { count: number }>>();
  readonly #found: { tally: { count: number }; describe(): Omit<Fault, 'count'> }[] = [];
  #tally = { count: 1 };

  constructor(kernel: CompiledShader, counts: readonly number[], subgroupSize: number) {
    this.#kernel = kernel;
    this.#counts = counts;
    this.#subgroupSize = subgroupSize;
  }

  get all(): Fault[] {
    return this.#found.map(({ tally, describe }) => ({ ...describe(), count: tally.count }));
  }

  /** Counts a fault. If it is the first of its kind at these sites, the caller goes on to describe it. */
  isRepeat(kind: Tally, a: number, b: number): boolean {
    const tallies = this.#tallies.get(kind) ?? new Map();
    const key = Math.min(a, b) * this.#kernel.sites.length + Math.max(a, b);
    const known = tallies.get(key);
    if (known) return ++known.count > 0;
    this.#tally = { count: 1 };
    this.#tallies.set(kind, tallies.set(key, this.#tally));
    return false;
  }

  /** `address` is a texel's. `barrier` is one of another kind that ran between the two. */
  race(race: Omit<Race, 'cell'>, address: string | undefined, barrier: number | undefined): void {
    const { variable, offset, accesses } = race;
    const [earlier, later] = accesses;
    const actors = [earlier, later].sort((a, b) => this.#site(a).span.start - this.#site(b).span.start);
    const verbs = actors.map((actor) => (this.#site(actor).kind === 'write' ? 'written' : 'read'));
    const isAcross = earlier.workgroup !== later.workgroup;
    const [first, second] = actors.map(
      (actor, i) => `${verbs[i]} by ${isAcross ? this.#name(actor) : this.#invocation(actor)}`,
    );
    const cell = variable.name + (address ?? pathTo(variable.type, offset));
    this.races.push({ ...race, cell });
    const mend = isAcross ? this.#mendAcross() : this.#mendWithin(variable, actors, barrier);
    const isComponent = actors.some(
      (actor) => this.#site(actor).isComponent && this.#site(actor).kind === 'write',
    );
    const note = isComponent ? '. A write to one component of a vector may touch them all' : '';
    this.#add(() => ({
      kind: 'race',
      message: `${cell} is ${first} and ${second}: ${mend}${note}`,
      variable: variable.name,
      places: actors.map((actor, i) => this.#place(actor, verbs[i])),
    }));
  }

  /** `name` stands in for the site's own, for a texture. */
  outOfBounds(actor: Actor, index: number | string, length: number | string, name?: string): void {
    const site = this.#site(actor);
    const problem = name
      ? `${name} has no ${index}, since it has ${length}`
      : `the index ${index} is outside ${site.name}, which has ${length} element${length === 1 ? '' : 's'}`;
    this.#add(() => {
      const isWrite = site.kind === 'write' || this.writtenOutside.has(actor.site);
      const effect = isWrite
        ? 'the write may be dropped, or land elsewhere in it'
        : 'a read may give zero, or another element';
      return {
        kind: 'out-of-bounds',
        message: `${problem}: ${effect}`,
        variable: name ?? site.variable?.name,
        access: isWrite ? 'write' : 'read',
        ...(!name && { index: Number(index), length: Number(length) }),
        places: [this.#place(actor, isWrite ? 'written' : 'read')],
      };
    });
  }

  indeterminate({ site, invocation, fromLane, isAbsent }: Indeterminate, user: Actor): void {
    const taker = { ...user, site, invocation };
    const why = isAbsent ? `does not exist, with subgroups of ${this.#subgroupSize}` : 'is not active there';
    const message = `${this.#site(taker).name} takes a value from lane ${fromLane}, which ${why}, and it is then ${this.#site(user).name}`;
    this.#add(() => ({
      kind: 'subgroup',
      message: `${message}: ${isAbsent ? 'rely on subgroup_size, and on no more lanes than the workgroup fills' : 'call it where both lanes run'}`,
      places: [this.#place(taker, 'taken'), this.#place(user, this.#site(user).name ?? 'used')],
    }));
  }

  wait(
    loop: Actor,
    poll: Actor | undefined,
    offset: number,
    release: Actor | undefined,
    isStopped: boolean,
  ): void {
    if (this.isRepeat('deadlock', loop.site, loop.site)) return;
    const variable = poll && this.#site(poll).variable;
    const other = release ? `workgroup ${idOf(release.workgroup, this.#counts)}` : 'another';
    const subject = variable ? `${variable.name}${pathTo(variable.type, offset)}` : 'memory';
    const mend =
      'WebGPU does not promise that one runs while another waits. Split the dispatch, or bound the wait and do the work in its place';
    this.#add(() => ({
      kind: 'deadlock',
      message: `workgroup ${idOf(loop.workgroup, this.#counts)} waits for ${other} to change ${subject}: ${mend}${isStopped ? `. ${STOPPED}` : ''}`,
      variable: variable?.name,
      isStopped,
      places: [
        this.#place(poll ?? loop, 'waited on'),
        release ? this.#place(release, 'changed') : poll && this.#place(loop, 'repeated'),
      ].filter((own) => !!own),
    }));
  }

  /** Without `turns`, it is proved. */
  endless(loop: Actor, turns?: number, poll?: Actor): void {
    this.#tally = { count: 1 };
    const why = poll
      ? 'nothing that is left to run changes what it waits for'
      : 'it comes back to the same state';
    const message = turns
      ? `this loop has not ended after ${turns} iterations: if it is meant to be so long, raise maxIterations`
      : `this loop never ends: ${why}`;
    this.#add(() => ({
      kind: 'deadlock',
      message: `${message}. ${STOPPED}`,
      isStopped: true,
      iterations: turns,
      places: [this.#place(loop, 'repeated'), ...(poll ? [this.#place(poll, 'waited on')] : [])],
    }));
  }

  /** `other` has ended, if its site is below 0. */
  divergence(waiting: Actor, other: Actor): void {
    if (this.isRepeat('deadlock', waiting.site, waiting.site)) return;
    this.#add(() => ({
      kind: 'deadlock',
      message: `${this.#invocation(waiting)} waits at a barrier that ${this.#invocation(other)} never reaches: all must reach the same one`,
      places: [this.#place(waiting, 'reached'), ...(other.site < 0 ? [] : [this.#place(other, 'reached')])],
    }));
  }

  #add(describe: () => Omit<Fault, 'count'>): void {
    this.#found.push({ tally: this.#tally, describe });
  }

  #site({ site }: Actor): Site {
    return this.#kernel.sites[site];
  }

  #lineOf({ span }: Site): number {
    return positionOf(this.#kernel.source, span.start).line;
  }

  #invocation({ invocation }: Actor): string {
    return `invocation ${idOf(invocation, this.#kernel.entry.workgroupSize)}`;
  }

  #name(actor: Actor): string {
    return `${this.#invocation(actor)} of workgroup ${idOf(actor.workgroup, this.#counts)}`;
  }

  #place(actor: Actor, verb: string): Fault['places'][number] {
    return { span: this.#site(actor).span, note: `${verb} by ${this.#name(actor)}` };
  }

  #mendAcross(): string {
    const hasAtomics = this.#kernel.sites.some(({ kind }) => kind === 'atomic');
    const cause = hasAtomics
      ? 'atomics are relaxed, and order no other memory between workgroups'
      : 'no barrier orders different workgroups';
    return `${cause}. Split the dispatch, make this atomic, or give each its own element`;
  }

  #mendWithin({ space }: Variable, actors: Actor[], barrier: number | undefined): string {
    const [needed, { sites }] = [`${BARRIERS[space]}()`, this.#kernel];
    const [first, second] = actors.map((actor) => this.#site(actor));
    const [from, to] = [this.#lineOf(first), this.#lineOf(second)];
    if (barrier !== undefined && sites[barrier].name !== BARRIERS[space])
      return `the ${sites[barrier].name}() on line ${this.#lineOf(sites[barrier])} does not order this kind of memory, which needs ${needed}`;
    if (first.span.start === second.span.start)
      return `both run line ${from}, with no ${needed} between. Give each its own element, or use an atomic`;
    if (from === to) return `no ${needed} between the two on line ${from}`;
    const isBetween = ({ name, span }: Site): boolean =>
      name === BARRIERS[space] && span.start > first.span.start && span.start < second.span.start;
    return sites.some(isBetween)
      ? `no ${needed} on the way from line ${to} to line ${from}, or the one between them is skipped`
      : `no ${needed} between lines ${from} and ${to}`;
  }
}
