// A sanitizer's findings: merged by place, and set aside where the author allows them.
import { checkChoice } from '@trefoil/core/internal';
import { lineCommentsOf, linesOf, positionOf, type Span } from '@trefoil/wgsl';
import { FINDING_KINDS, type Finding, type FindingSite, placeOf } from './findings.js';

/** As a dispatch knows it. */
export interface Fault extends Omit<Finding, 'sites' | 'pipeline' | 'entryPoint'> {
  places: { span: Span; note: string }[];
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
