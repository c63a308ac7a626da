import { show } from '@trefoil/core';
import { tagOf } from '@trefoil/core/internal';
import type { Report } from './check.js';

const SHOWN_ELEMENTS = 16;

function describeValue(value: unknown): string {
  if (!ArrayBuffer.isView(value)) return show(value);
  const array = value as Float64Array;
  const shown = Array.from(array.subarray(0, SHOWN_ELEMENTS), (x) => (Object.is(x, -0) ? '-0' : String(x)));
  if (array.length > SHOWN_ELEMENTS) shown.push('…');
  return `${tagOf(array)}(${array.length}) [${shown.join(', ')}]`;
}

/** A report as text, with what it takes to replay it. */
export function describeReport({ contract, verdict, cases, seed, counterexample }: Report<object>): string {
  const lines = [`${contract}: ${verdict} after ${cases} cases (seed ${seed})`];
  if (counterexample) {
    const { name, input, failures } = counterexample;
    if (name !== undefined) lines.push(`  case: ${name}`);
    for (const [key, value] of Object.entries(input)) lines.push(`  ${key}: ${describeValue(value)}`);
    for (const { message } of failures) lines.push(`  ${message}`);
  }
  return lines.join('\n');
}
