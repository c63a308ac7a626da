import { JOB_NAMES } from './catalogue/index.js';
import { isMisjudged, type PortResult, RIVAL_NAMES, type RivalResult } from './results.js';

const PRECEDENCE: readonly (RivalResult['verdict'] | undefined)[] = [undefined, 'skipped', 'pass', 'fail'];

/** One result for each port that was judged. Every check counts, and a rival rejects a port if it did so anywhere. */
export function merge(results: readonly PortResult[]): PortResult[] {
  const merged = new Map<string, PortResult>();
  for (const result of results.filter(({ skipped, error }) => !skipped && !error)) {
    const own = merged.get(result.id) ?? { ...result, checks: [], rivals: {} };
    own.checks.push(...result.checks);
    for (const name of RIVAL_NAMES) {
      const [old, now] = [own, result].map(({ rivals }) => PRECEDENCE.indexOf(rivals[name]?.verdict));
      if (now > old) own.rivals[name] = result.rivals[name];
    }
    merged.set(result.id, own);
  }
  return [...merged.values()];
}

function rowOf(title: string, results: PortResult[]): string[] {
  const rejected = results.filter((result) => isMisjudged(result) === (result.group === 'correct'));
  const byRivals = RIVAL_NAMES.map((name) => {
    const count = (verdict: string): number =>
      results.filter(({ rivals }) => rivals[name]?.verdict === verdict).length;
    const tried = count('pass') + count('fail');
    if (tried === 0) return '';
    return tried === results.length ? `${count('fail')}` : `${count('fail')} of ${tried}`;
  });
  return [title, `${results.length}`, `${rejected.length}`, ...byRivals];
}

/** In Markdown, from merged results. A rival that could not try every port says how many it did. */
export function tableOf(results: readonly PortResult[]): string {
  const wrong = results.filter(({ group }) => group !== 'correct');
  const rows = [
    ...JOB_NAMES.map((name) =>
      rowOf(
        `Wrong \`${name}\` ports caught`,
        wrong.filter(({ job }) => job === name),
      ),
    ),
    rowOf('**All wrong ports caught**', wrong),
    rowOf(
      '**Correct ports accused**',
      results.filter(({ group }) => group === 'correct'),
    ),
  ];
  const header = ['', 'Ports', 'Trefoil', '`--against`', "The sample's check", '`allclose`'];
  return [header, ['---', '--:', '--:', '--:', '--:', '--:'], ...rows]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
