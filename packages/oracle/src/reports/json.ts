import type { Report } from '../check/report.js';
import { isTypedArray } from '../contract/signature.js';

/** Longer arrays are in the case folder. */
const MAX_LISTED = 16_384;

/** JSON has no bigint, NaN or infinity, so those are strings. */
function plain(value: unknown, depth: number, traces: ReadonlySet<unknown>): unknown {
  if (typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)))
    return String(value);
  if (typeof value !== 'object' || value === null) return value;
  if (traces.has(value)) return value;
  if (isTypedArray(value) && value.length > MAX_LISTED) return { length: value.length };
  // What a port returns may be cyclic.
  if (depth === 0) return null;
  if (isTypedArray(value) || Array.isArray(value))
    return Array.from(value as unknown[], (element) => plain(element, depth - 1, traces));
  return Object.fromEntries(
    Object.entries(value).map(([name, own]) => [name, plain(own, depth - 1, traces)]),
  );
}

/** A report as an object that `JSON.stringify` keeps whole. */
export function jsonReport(report: Report<object>): Record<string, unknown> {
  const { counterexample } = report;
  const failures = counterexample?.failures.map((failure) => ({ ...failure, kind: failure.kind ?? 'wrong' }));
  const fields = { version: 1, ...report, counterexample: counterexample && { ...counterexample, failures } };
  // They are plain already, and deeper than the rest may be.
  const traces = new Set(counterexample?.findings?.map(({ trace }) => trace));
  return plain(fields, 6, traces) as Record<string, unknown>;
}
