export const FINDING_KINDS = ['race', 'out-of-bounds', 'subgroup', 'deadlock'] as const;
export type FindingKind = (typeof FINDING_KINDS)[number];

export interface FindingSite {
  /** Both from 1. */
  line: number;
  column: number;
  /** Of the code that is meant, up to the end of its first line. */
  length: number;
  /** The whole line. */
  text: string;
  /** What which invocation did there. */
  note: string;
}

export interface Barrier {
  name: string;
  line: number;
  /** Whether it is of the kind that orders the cell's memory. */
  orders: boolean;
}

/** What a workgroup did to a cell from one barrier to the next. */
export interface Phase {
  /** How many barriers the workgroup had passed. */
  index: number;
  /** There is none before the first phase, or after the last. */
  after?: Barrier | undefined;
  until?: Barrier | undefined;
  /** `invocation` is a `local_invocation_index`. `isRacing` marks the two that the finding names. */
  accesses: { invocation: number; access: 'read' | 'write'; line: number; isRacing: boolean }[];
}

export interface RaceTrace {
  /** Such as `tile[7]`. */
  cell: string;
  workgroupSize: readonly number[];
  /** The one or two that the race is between, with the phases of its accesses and those beside them. */
  workgroups: { id: string; phases: Phase[] }[];
}

export interface Finding {
  kind: FindingKind;
  /** What happened, and the likely mend. */
  message: string;
  sites: FindingSite[];
  variable?: string | undefined;
  /** For `out-of-bounds`. An index that is never used counts as a read. */
  access?: 'read' | 'write' | undefined;
  /** For `out-of-bounds`, except in a texture. */
  index?: number | undefined;
  length?: number | undefined;
  /** For a `race`, with the option `traces`. */
  trace?: RaceTrace | undefined;
  /** The dispatch was ended early. Such a finding cannot be allowed. */
  isStopped?: boolean | undefined;
  /** A loop was stopped after so many iterations, with no proof that it would never end. */
  iterations?: number | undefined;
  /** The label of the pipeline, or else of its module. */
  pipeline: string;
  entryPoint: string;
  /** How often it happened. The rest describes the first time. */
  count: number;
}

/** The same for two findings that are one fault: of one kind, on the same code. Variants of a template differ only elsewhere. */
export function placeOf({ kind, sites, access, isStopped = false }: Finding): string {
  return JSON.stringify([
    kind,
    access,
    isStopped,
    ...sites.map(({ line, column, text }) => [line, column, text]),
  ]);
}

/** One finding for each place, with the counts added up. */
export function mergeFindings(findings: Iterable<Finding>): Finding[] {
  const byPlace = new Map<string, Finding>();
  for (const finding of findings) {
    const known = byPlace.get(placeOf(finding));
    byPlace.set(placeOf(finding), { ...(known ?? finding), count: finding.count + (known?.count ?? 0) });
  }
  return [...byPlace.values()];
}
