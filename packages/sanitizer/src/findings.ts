// Findings: merged by place, and set aside where the author allows them.
import { checkChoice } from '@trefoil/core/internal';
import { lineCommentsOf, linesOf, positionOf, type Span } from '@trefoil/wgsl';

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

export interface Finding {
  kind: FindingKind;
  /** What happened, and the likely mend. */
  message: string;
  sites: FindingSite[];
  variable?: string | undefined;
  /** For `out-of-bounds`. An index that is never used counts as a read. */
  access?: 'read' | 'write' | undefined;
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

/** As a dispatch knows it. */
export interface Fault extends Omit<Finding, 'sites' | 'pipeline' | 'entryPoint'> {
  places: { span: Span; note: string }[];
}

/** The same for two findings that are one fault: of one kind, on the same code. Variants of a template differ only elsewhere. */
function placeOf({ kind, sites, access, isStopped = false }: Finding): string {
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

/** Each is `KIND`, or `KIND:NAME` for one variable or one pipeline's label. */
export function checkAllowances(allow: readonly string[]): readonly string[] {
  for (const own of allow) checkChoice('the kind to allow', String(own).split(':')[0], FINDING_KINDS);
  return [...allow];
}

function kindsAllowedOn(source: string, lines: readonly number[]): string[] {
  return lineCommentsOf(source)
    .filter(({ line }) => lines.includes(line))
    .flatMap(({ text }) => /\btrefoil:\s*allow\s*\(([^)]*)\)/.exec(text)?.[1].split(',') ?? [])
    .map((kind) => kind.trim());
}

export class FindingLog {
  readonly findings: Finding[] = [];
  readonly allowed: Finding[] = [];
  readonly #allow: readonly string[];
  readonly #byPlace = new Map<string, Finding>();

  constructor(allow: readonly string[]) {
    this.#allow = allow;
  }

  clear(): void {
    this.findings.length = this.allowed.length = 0;
    this.#byPlace.clear();
  }

  add({ places, ...fault }: Fault, source: string, pipeline: string, entryPoint: string): void {
    const lines = linesOf(source);
    const sites = places.map(({ span, note }): FindingSite => {
      const { line, column } = positionOf(source, span.start);
      const text = lines[line - 1];
      return {
        line,
        column,
        length: text.slice(column - 1, column - 1 + span.end - span.start).trimEnd().length,
        text,
        note,
      };
    });
    const finding: Finding = { ...fault, sites, pipeline, entryPoint };
    const { kind, variable, isStopped } = finding;
    const isAllowed =
      !isStopped &&
      ([kind, `${kind}:${variable}`, `${kind}:${pipeline}`].some((own) => this.#allow.includes(own)) ||
        kindsAllowedOn(
          source,
          sites.map(({ line }) => line),
        ).includes(kind));
    const key = [placeOf(finding), isAllowed].join();
    const known = this.#byPlace.get(key);
    if (known) {
      known.count += finding.count;
    } else {
      this.#byPlace.set(key, finding);
      (isAllowed ? this.allowed : this.findings).push(finding);
    }
  }
}
