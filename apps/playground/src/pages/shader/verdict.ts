// A report as the page shows it. The inputs stay in the worker, since they may be large.
import { describeReport, type ErrorMap, type Report } from '@trefoil/oracle';
import { errorMapSvg, htmlReport } from '@trefoil/oracle/reports';
import type { FaultReport, MadeUpFinding } from '@trefoil/oracle/webgpu';
import type { Finding } from '@trefoil/sanitizer/reports';
import { counted } from '../../format.js';
import type { Submission } from './check.js';
import { SUBGROUP_CHOICES } from './choices.js';

export interface Picture {
  caption: string;
  url: string;
}

/** One that `isWarning` does not by itself fail the shader. */
export type Fault = Finding & Partial<MadeUpFinding> & { title: string; isWarning: boolean };

export interface Verdict {
  outcome: 'pass' | 'fail' | 'doubtful';
  headline: string;
  /** The messages, if the shader did not compile. */
  compileErrors: string[];
  faults: Fault[];
  sections: { title: string; lines: string[] }[];
  /** With a job. `colours` is the maps' key. */
  judged?: { job: string; maps: Picture[]; colours: Picture[]; html: string; command: string };
  /** With none. */
  entryPoints?: FaultReport['entryPoints'];
}

const NOT_COMPILED = '✕ Does not compile';
const TITLES = {
  race: 'Race',
  'out-of-bounds': 'Out of bounds',
  subgroup: 'Subgroup fault',
  deadlock: 'May hang',
};

/** An error's share of the allowed one, for each colour. */
const KEY = { exact: 0, 'within the bound': 1, 'up to 100 times the bound': 100, 'further off': Infinity };

/** As an image, in which nothing can run. */
function pictureOf(map: ErrorMap): Picture {
  const svg = errorMapSvg(map).replace('<svg', '<svg xmlns="http://www.w3.org/2000/svg"');
  const cell = map.cell.some((side) => side > 1) ? `. A cell is the worst of ${map.cell.join(' × ')}` : '';
  return { caption: map.title + cell, url: `data:image/svg+xml,${encodeURIComponent(svg)}` };
}

/** The text has a headline, and then each title indented once and its lines twice. */
function sectionsOf(report: Report<object>): Verdict['sections'] {
  const [, ...sections] = describeReport(report).split(/\n {2}(?! )/);
  return sections.map((section) => section.split('\n    ')).map(([title, ...lines]) => ({ title, lines }));
}

function faultOf(finding: Finding, isWarning: boolean): Fault {
  return { ...finding, isWarning, title: finding.isStopped ? 'Does not end' : TITLES[finding.kind] };
}

function headlineOf({ verdict, cases }: Report<object>, faults: readonly Fault[]): string {
  const tried = counted(cases, 'case');
  if (verdict === 'fail')
    return `✕ ${faults.find(({ isWarning }) => !isWarning)?.title ?? 'Wrong'}, found after ${tried}`;
  return `✓ Passed ${tried}${faults.length > 0 ? `, with ${counted(faults.length, 'warning')}` : ''}`;
}

export function verdictOfCheck(report: Report<object>, { job, subgroups }: Submission): Verdict {
  const { verdict, seed, counterexample, warnings = [] } = report;
  const { failures = [], errorMaps = [], findings = [] } = counterexample ?? {};
  const compileErrors = failures.filter(({ kind }) => kind === 'did-not-load').map(({ message }) => message);
  const placeOf = ({ kind, sites }: Finding): string =>
    [kind, ...sites.flatMap((own) => [own.line, own.column])].join();
  const faults = [
    ...findings.map((own) => faultOf(own, own.access === 'read')),
    ...warnings.flatMap((own) => (findings.map(placeOf).includes(placeOf(own)) ? [] : faultOf(own, true))),
  ];
  // The faults are shown apart from the text.
  const others = failures.filter(({ message }) => !findings.some((own) => message.endsWith(own.message)));
  const rest = counterexample && { ...counterexample, failures: others, findings: [] };
  const sizes = subgroups === SUBGROUP_CHOICES[0] ? '' : ` --subgroup-size ${subgroups}`;
  return {
    outcome: verdict,
    headline: compileErrors.length > 0 ? NOT_COMPILED : headlineOf(report, faults),
    compileErrors,
    faults,
    sections: sectionsOf({ ...report, counterexample: rest, warnings: [] }),
    judged: {
      job,
      maps: errorMaps.map(pictureOf),
      colours: Object.entries(KEY).map(([title, share]) =>
        pictureOf({ title, width: 1, height: 1, cell: [1, 1], shares: Float32Array.of(share) }),
      ),
      html: htmlReport(report),
      command: `trefoil check ${job} --wgsl ${job}.wgsl --seed ${seed}${sizes}`,
    },
  };
}

export function verdictOfFaults({ verdict, failures, findings, entryPoints }: FaultReport): Verdict {
  const lines = failures.map(({ message }) => message);
  if (lines.length > 0) {
    const sections = [{ title: 'Cause', lines }];
    return { outcome: 'fail', headline: NOT_COMPILED, compileErrors: lines, faults: [], sections };
  }
  const faults = findings.map((own) => faultOf(own, own.doubts.length > 0));
  const unrun = entryPoints.filter(({ leftOut }) => leftOut).length;
  const headlines = {
    pass:
      unrun > 0 ? `? No fault found, but ${counted(unrun, 'entry point')} could not run` : '✓ No fault found',
    fail: `✕ ${faults[0]?.title}`,
    doubtful: `? ${faults[0]?.title}, but perhaps only on made-up inputs`,
  };
  const outcome = verdict === 'pass' && unrun > 0 ? 'doubtful' : verdict;
  return { outcome, headline: headlines[verdict], compileErrors: [], faults, sections: [], entryPoints };
}
