import { describeFinding, type Finding } from '@trefoil/sanitizer/reports';
import XmlBuilder from 'fast-xml-builder';
import { describeReport, printable } from '../check/describe.js';
import type { Report } from '../check/report.js';

type TestCase = { '@_name': string } & Partial<Record<'failure' | 'skipped' | 'system-out', unknown>>;

function suiteOf(name: string, seed: number, cases: readonly TestCase[]): string {
  const counts = {
    '@_tests': cases.length,
    '@_failures': cases.filter(({ failure }) => failure).length,
    '@_errors': 0,
  };
  return new XmlBuilder({ ignoreAttributes: false, format: true, suppressBooleanAttributes: false }).build({
    '?xml': { '@_version': '1.0', '@_encoding': 'UTF-8' },
    testsuites: {
      ...counts,
      testsuite: {
        '@_name': name,
        ...counts,
        '@_skipped': cases.filter(({ skipped }) => skipped).length,
        properties: { property: { '@_name': 'seed', '@_value': seed } },
        testcase: cases.map((own) => ({ '@_classname': name, ...own })),
      },
    },
  });
}

function failure(name: string, kind: string, message: string, text: string): TestCase {
  return {
    '@_name': printable(name),
    failure: { '@_message': printable(message), '@_type': kind, '#text': text },
  };
}

function skipped(name: string, reason: string): TestCase {
  return { '@_name': printable(name), skipped: { '@_message': printable(reason) } };
}

/** One test case for the check, and a skipped one for each reason that left something out. */
export function junitReport(report: Report<object>, portName = 'port'): string {
  const { counterexample, coverage, seed } = report;
  const text = describeReport(report);
  const { message = '', kind = 'wrong' } = counterexample?.failures[0] ?? {};
  return suiteOf(printable(`trefoil.${report.contract}`), seed, [
    counterexample
      ? failure(portName, kind, message, text)
      : { '@_name': printable(portName), 'system-out': text },
    ...coverage.leftOut.map(({ reason, cases }) => skipped(`${cases} left out`, reason)),
  ]);
}

/** Of a program on the sanitizer: a test case for the program's own status, and one for each finding and warning. */
export function findingsJunitReport(
  command: string,
  run: {
    seed: number;
    status: number;
    dispatches: number;
    findings: readonly Finding[];
    warnings: readonly string[];
  },
): string {
  const ending = `the program ended with status ${run.status}, after ${run.dispatches} dispatches`;
  return suiteOf('trefoil.sanitize', run.seed, [
    run.status === 0
      ? { '@_name': printable(command), 'system-out': ending }
      : failure(command, 'status', ending, ending),
    ...run.findings.map((own) => {
      const name = `${own.kind} in ${own.pipeline || own.entryPoint}, line ${own.sites.map(({ line }) => line).join(' and ')}`;
      return failure(name, own.kind, own.message, describeFinding(own).split('\n').map(printable).join('\n'));
    }),
    ...run.warnings.map((own) => skipped('warning', own)),
  ]);
}
