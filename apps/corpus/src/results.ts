import type { Coverage, FailureKind } from '@trefoil/oracle';
import type { CorpusPort } from './catalogue/index.js';

export interface CheckResult {
  seed: number;
  verdict: 'pass' | 'fail';
  seconds: number;
  cases: number;
  failure?: { kind: FailureKind; message: string; case?: string; sizes: Record<string, number> };
  /** Of a pass. */
  leftOut?: Coverage['leftOut'];
  device?: string;
}

export const RIVAL_NAMES = ['against', 'sample', 'allclose'] as const;
export type RivalName = (typeof RIVAL_NAMES)[number];

export interface RivalResult {
  verdict: 'pass' | 'fail' | 'skipped';
  reason?: string;
}

export interface PortResult extends Pick<CorpusPort, 'id' | 'group' | 'job' | 'form' | 'about'> {
  checks: CheckResult[];
  rivals: Partial<Record<RivalName, RivalResult>>;
  /** Why it cannot run on this machine. */
  skipped?: string;
  /** What kept the corpus itself from judging it. */
  error?: string;
}

/** A wrong port must fail on every seed, and a correct one on none. */
export function isMisjudged({ group, checks }: PortResult): boolean {
  return checks.some(({ verdict }) => verdict === (group === 'correct' ? 'fail' : 'pass'));
}

function statusOf(result: PortResult): string {
  if (result.group === 'correct') return isMisjudged(result) ? 'ACCUSED' : 'passed';
  return isMisjudged(result) ? 'MISSED' : 'caught';
}

export function describeResult(result: PortResult): string {
  const { id, checks, rivals, skipped, error } = result;
  const line = (status: string, rest: string): string => `${status.padEnd(8)}${id.padEnd(42)} ${rest}`;
  if (skipped) return line('skipped', skipped);
  if (error) return line('ERROR', error);
  const reason =
    result.group === 'correct' && rivals.against?.verdict === 'fail'
      ? [`ACCUSED by against: ${rivals.against.reason}`]
      : [];
  const failed = checks.filter(({ failure }) => failure);
  const parts = [
    `failed ${failed.length}/${checks.length}`,
    `at most ${Math.max(...checks.map(({ seconds }) => seconds)).toFixed(1)} s`,
    ...RIVAL_NAMES.map((name) => `${name}: ${rivals[name]?.verdict}`),
    ...reason,
    ...new Set(checks.flatMap(({ leftOut = [] }) => leftOut.map(({ reason }) => `left out: ${reason}`))),
    ...failed.slice(0, 1).map(({ seed, failure }) => `seed ${seed}, ${failure?.kind}: ${failure?.message}`),
  ];
  return line(statusOf(result), parts.join('; '));
}
