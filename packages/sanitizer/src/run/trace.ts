// The history of a cell that has a race. Shadow memory forgets all but three accesses, so the dispatch runs again, watched.
import { positionOf, type Variable } from '@trefoil/wgsl';
import { type CompiledShader, SITE_BITS } from '../compile/kernel.js';
import type { Barrier, Phase, RaceTrace } from '../findings.js';
import type { Resource } from './dispatch.js';
import { type Actor, idOf, type Race } from './faults.js';
import { BARRIERS, type Shadow } from './shadow.js';

/** A phase as it is recorded. `after` and `until` are sites, and `marks` tells of each access whether it races. */
interface Recorded {
  index: number;
  after?: number;
  until?: number;
  marks: Map<number, boolean>;
}

const hasRace = ({ marks }: Recorded): boolean => [...marks.values()].includes(true);

/** Watches one race's cell, in the one or two workgroups that it is between. */
export class Watch {
  readonly race: Race;
  readonly #phases: Map<number, Recorded[]>;

  constructor(race: Race) {
    this.race = race;
    this.#phases = new Map(
      race.accesses.map(({ workgroup }) => [workgroup, [{ index: 0, marks: new Map() }]]),
    );
  }

  /** `time` is the access's stamp, counted from the dispatch's first. */
  touch(workgroup: number, time: number, mark: number): void {
    const marks = this.#phases.get(workgroup)?.at(-1)?.marks;
    const isIt = (own: Actor & { time: number }): boolean =>
      own.time === time && own.site === mark % 2 ** SITE_BITS && own.invocation === mark >>> SITE_BITS;
    marks?.set(mark, this.race.accesses.some(isIt));
  }

  /** Only the phases of the two accesses and those beside them are kept, however many barriers there are. */
  passBarrier(workgroup: number, site: number): void {
    const phases = this.#phases.get(workgroup);
    if (!phases) return;
    const last = phases[phases.length - 1];
    last.until = site;
    if (phases.length > 1 && !isNearRace(phases[phases.length - 2], phases)) phases.splice(-2, 1);
    phases.push({ index: last.index + 1, after: site, marks: new Map() });
  }

  traceIn({ source, sites, entry }: CompiledShader, counts: readonly number[]): RaceTrace {
    const lines = new Map<number, number>();
    const lineOf = (site: number): number => {
      if (!lines.has(site)) lines.set(site, positionOf(source, sites[site].span.start).line);
      return lines.get(site) as number;
    };
    const barrierAt = (site: number | undefined): Barrier | undefined => {
      if (site === undefined) return undefined;
      const { name = '' } = sites[site];
      const kind = name === 'workgroupUniformLoad' ? BARRIERS.workgroup : name;
      return { name, line: lineOf(site), orders: kind === BARRIERS[this.race.variable.space] };
    };
    const phaseOf = ({ index, after, until, marks }: Recorded): Phase => ({
      index,
      after: barrierAt(after),
      until: barrierAt(until),
      accesses: [...marks].map(([mark, isRacing]) => ({
        invocation: mark >>> SITE_BITS,
        access: sites[mark % 2 ** SITE_BITS].kind === 'write' ? 'write' : 'read',
        line: lineOf(mark % 2 ** SITE_BITS),
        isRacing,
      })),
    });
    return {
      cell: this.race.cell,
      workgroupSize: entry.workgroupSize,
      workgroups: [...this.#phases].map(([index, phases]) => ({
        id: idOf(index, counts),
        phases: phases.filter((own) => isNearRace(own, phases)).map(phaseOf),
      })),
    };
  }
}

function isNearRace({ index }: Recorded, phases: readonly Recorded[]): boolean {
  return phases.some((own) => Math.abs(own.index - index) <= 1 && hasRace(own));
}

/** Tells the watches of `variable` of each access to their cells. */
export function watched(
  shadow: Shadow,
  watches: readonly Watch[],
  variable: Variable,
  tell: (watch: Watch, mark: number) => void,
): Shadow {
  const own = watches.filter(({ race }) => race.variable === variable);
  for (const access of own.length > 0 ? (['read', 'write'] as const) : []) {
    const record = shadow[access].bind(shadow);
    shadow[access] = (offset, mark): void => {
      for (const watch of own) if (watch.race.offset === offset) tell(watch, mark);
      record(offset, mark);
    };
  }
  return shadow;
}

/** Gives what puts back all that a dispatch can change. */
export function snapshotOf(resources: ReadonlyMap<Variable, Resource>): () => void {
  const written = [...resources].flatMap(([{ isWritable, type }, resource]): Uint8Array[] => {
    if (resource instanceof Uint8Array) return isWritable ? [resource] : [];
    if (type.kind !== 'texture' || !type.storage || !('levels' in resource)) return [];
    const { buffer, byteOffset, byteLength } = resource.levels[0].data;
    return [new Uint8Array(buffer, byteOffset, byteLength)];
  });
  const copies = written.map((bytes) => bytes.slice());
  return () => {
    for (const [i, bytes] of written.entries()) bytes.set(copies[i]);
  };
}
