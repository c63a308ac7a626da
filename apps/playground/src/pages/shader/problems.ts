// What to mark in the editor.
import type { Problem } from '../../code/editor.js';
import type { Verdict } from './verdict.js';

/** Both the compiler and the reader of directives say where, in their messages. */
function problemsIn(text: string): Problem[] {
  const [, line, column = 1, message] = text.match(/\bline ([1-9]\d*)(?:, column (\d+))?: (.*)/s) ?? [];
  return line ? [{ line: Number(line), column: Math.max(1, Number(column)), message }] : [];
}

export function problemsOf(verdict: Verdict | undefined, refusal: string | undefined): Problem[] {
  const { compileErrors = [], faults = [], entryPoints = [] } = verdict ?? {};
  return [
    ...(refusal ? [refusal] : compileErrors).flatMap(problemsIn),
    ...entryPoints.flatMap(({ leftOut = '' }) => problemsIn(leftOut)),
    ...faults.flatMap(({ title, sites, isWarning }) =>
      sites.map((site) => ({ ...site, isWarning, message: `${title}: ${site.note}` })),
    ),
  ];
}
