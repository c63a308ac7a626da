import type { Measurement } from './measure.js';
import type { SampleType } from './settings.js';

/** As the CUDA sample prints them. */
const DECIMALS = { int: 0, float: 8, double: 12 };

function formatSum(type: SampleType, sum: number | bigint): string {
  return typeof sum === 'bigint' ? String(sum) : sum.toFixed(DECIMALS[type]);
}

export function describeFailures(type: SampleType, { sum, check, probe }: Measurement): string[] {
  const lines = [];
  if (!check.passed) {
    lines.push(
      `wrong: ${formatSum(type, sum)} is not within ${check.allowed.toPrecision(2)} of ${formatSum(type, check.expected)}`,
    );
  }
  if (!probe.passed) lines.push(`wrong on signed input: ${probe.sum} is not ${probe.expected}`);
  return lines;
}

export function describeMeasurement(
  type: SampleType,
  byteLength: number,
  measurement: Measurement,
): string[] {
  const { sum, ms, runs, check } = measurement;
  const tolerance = check.allowed === 0 ? 'exactly' : `± ${check.allowed.toPrecision(2)}`;
  const speed = ms > 0 ? `, ${(byteLength / ms / 1e6).toFixed(2)} GB/s` : '';
  return [
    `result = ${formatSum(type, sum)}, expected ${formatSum(type, check.expected)} ${tolerance}`,
    `${ms.toFixed(4)} ms${speed} (${runs === 1 ? 'one run' : `mean of ${runs} runs`})`,
    ...describeFailures(type, measurement),
  ];
}
