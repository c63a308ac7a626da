// A report in words, which the terminal, JUnit and HTML share.
import { show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import { describeFinding, type Finding } from '@trefoil/sanitizer/reports';
import type { Accuracy } from '../contract/comparison.js';
import type { Sizes } from '../contract/dimensions.js';
import { isTypedArray } from '../contract/signature.js';
import type { Counterexample, Report, SanitizerRun, SizeRanges } from './report.js';

const SHOWN_RUNS = 24;
/** Equal elements are counted from this many on. */
const LEAST_RUN = 5;
const MAX_LINE = 1000;

/** A port's text must not steer a terminal, reorder a line or break a file's format. */
export function printable(text: string): string {
  const line = text.length > MAX_LINE ? `${text.slice(0, MAX_LINE)}…` : text;
  return line
    .replace(/\s*\n\s*/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029\ufffe\uffff]/gu, (character) =>
      character === '\t' ? ' ' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
    );
}

/** The fewest digits that tell an f32 from its neighbours. */
function showSingle(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  for (let digits = 1; digits < 9; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return String(rounded);
  }
  return String(Number(value.toPrecision(9)));
}

function describeValue(value: unknown): string {
  if (!isTypedArray(value)) return show(value);
  const showElement = tagOf(value) === 'Float32Array' ? showSingle : String;
  const shown: string[] = [];
  let index = 0;
  while (index < value.length && shown.length < SHOWN_RUNS) {
    let end = index + 1;
    while (Object.is(value[end], value[index])) end++;
    const element = Object.is(value[index], -0) ? '-0' : showElement(value[index]);
    shown.push(end - index < LEAST_RUN ? element : `${element} × ${end - index}`);
    index = end - index < LEAST_RUN ? index + 1 : end;
  }
  return `${tagOf(value)}(${value.length}) [${shown.join(', ')}${index < value.length ? ', …' : ''}]`;
}

function describeFields(fields: object | undefined): string[] {
  return Object.entries(fields ?? {}).map(([name, value]) => `${name}: ${describeValue(value)}`);
}

function describeSizes(sizes: Sizes): string {
  return Object.entries(sizes)
    .map(([name, size]) => `${name} ${size}`)
    .join(', ');
}

function describeRanges(ranges: SizeRanges): string[] {
  return Object.entries(ranges).map(([name, { least, most, distinct }]) =>
    distinct === 1 ? `${name} ${least}` : `${name} from ${least} to ${most} (${distinct} sizes)`,
  );
}

function describeAccuracy({ share, bits }: Accuracy): string {
  if (share === 0) return 'every result was exact';
  const precision = Number.isFinite(bits) ? `; at least ${bits.toFixed(1)} bits were right` : '';
  return `the largest error was ${Number((100 * share).toPrecision(2))}% of what is allowed${precision}`;
}

const countOfCases = (cases: number): string => `${cases} ${cases === 1 ? 'case' : 'cases'}`;

export function nameOfRun({ subgroupSize, tool }: SanitizerRun): string {
  return tool ?? `the sanitizer, with subgroup size ${subgroupSize}`;
}

function describeRun(run: SanitizerRun): string {
  const { cases, sizes, leftOut } = run;
  const tried = [countOfCases(cases), ...describeRanges(sizes)].join(', ');
  return [`${nameOfRun(run)}: ${tried}`, ...leftOut].join('; left out: ');
}

const linesOf = (findings: readonly Finding[] = []): string[] =>
  findings.flatMap((own) => describeFinding(own).split('\n'));

export interface Section {
  title: string;
  lines: string[];
}

function failureSections(counterexample: Counterexample<object>): Section[] {
  const {
    name,
    input,
    failures,
    sizes = {},
    firstSizes = {},
    output,
    expected,
    previous,
    patterns = [],
    printed,
    findings = [],
  } = counterexample;
  const others = failures.filter(({ message }) => !findings.some((own) => message.endsWith(own.message)));
  const cause = { title: 'Cause', lines: [...linesOf(findings), ...others.map(({ message }) => message)] };
  const said = { title: 'The port printed', lines: printed?.trimEnd().split(/\r?\n/).filter(Boolean) ?? [] };
  if (failures[0]?.kind === 'did-not-load') return [cause, said];
  const [now, before] = [describeSizes(sizes), describeSizes(firstSizes)];
  return [
    cause,
    { title: 'Pattern', lines: patterns },
    { title: 'The call before', lines: describeFields(previous) },
    { title: `Input${now ? ` (${now})` : ''}`, lines: describeFields(input) },
    { title: 'Expected', lines: describeFields(expected) },
    { title: 'Got', lines: describeFields(output) },
    said,
    { title: 'Found by', lines: [`${name ?? 'a random input'}${before === now ? '' : `, at ${before}`}`] },
  ];
}

export function headlineOf({ contract, verdict, cases, seed }: Report<object>): string {
  return printable(`${contract}: ${verdict} after ${countOfCases(cases)} (seed ${seed})`);
}

/** Every line is printable. */
export function sectionsOf(report: Report<object>): Section[] {
  const { counterexample, coverage, accuracy, runsOn, sanitized = [], warnings } = report;
  // A report that was made by hand may have only a verdict and a counterexample's input and failures.
  const { sizes = {}, kinds = [], repeats = 0, leftOut = [] } = coverage ?? {};
  const covered = [
    ...describeRanges(sizes),
    ...(kinds.length > 0 ? [`inputs: ${kinds.join('; ')}`] : []),
    ...(repeats > 0 ? [`${repeats} repeated calls, for races and leftover state`] : []),
  ];
  const sections = counterexample
    ? failureSections(counterexample)
    : [
        { title: 'Covered', lines: covered },
        { title: 'Accuracy', lines: accuracy ? [describeAccuracy(accuracy)] : [] },
      ];
  const isLoaded = counterexample?.failures[0]?.kind !== 'did-not-load';
  const omitted = leftOut.map(
    ({ reason, cases, sizes }) => `${[countOfCases(cases), ...describeRanges(sizes)].join(', ')}: ${reason}`,
  );
  return [
    ...sections,
    { title: 'Notes', lines: [...(report.notes ?? [])] },
    { title: 'Warnings', lines: linesOf(warnings) },
    { title: 'Left out', lines: omitted },
    {
      title: 'Ran on',
      lines: [...(runsOn ? [runsOn] : []), ...(isLoaded ? sanitized.map(describeRun) : [])],
    },
  ]
    .filter(({ lines }) => lines.length > 0)
    .map(({ title, lines }) => ({ title: printable(title), lines: lines.map(printable) }));
}

/** A report as text, with what it takes to replay it. */
export function describeReport(report: Report<object>): string {
  const body = sectionsOf(report).flatMap(({ title, lines }) => [
    `  ${title}`,
    ...lines.map((line) => `    ${line}`),
  ]);
  return [headlineOf(report), ...body].join('\n');
}
