import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Failure } from '@trefoil/oracle';
import { type Contender, type Row, type Suite, scaled, timeContenders } from '../measurement.js';
import { type Checked, type Checker, LANES, oclgrindIn, onSanitizer, onWgslReflect } from './tree-sum.js';

const COUNT = 2 ** 20;
/** A peer's sample takes most of a minute. */
const MAX_SAMPLES = 3;
/** Ten times the work may take this much more than ten times as long, and still count as linear. */
const SLACK = 1.25;

async function contenderOf(name: string, checker: Checker, count: number): Promise<Contender<Checked>> {
  if ((await checker(LANES, false)).races === 0)
    throw new Error(`${name} finds no race in a tree without barriers`);
  const judge = ({ sums, races }: Checked): Failure[] =>
    races === 0 && sums.length === count / LANES && Array.from(sums).every((sum) => sum === LANES)
      ? []
      : [{ message: `${races} races, or wrong sums` }];
  return { name, run: () => checker(count, true), judge };
}

function memoryNote(): string {
  const script = fileURLToPath(new URL('memory.js', import.meta.url));
  const [times, base] = execFileSync(process.execPath, [script, String(10 * COUNT)], { encoding: 'utf8' })
    .trim()
    .split(' ');
  return `a buffer that is read and written in place takes ${times} times its size, over ${base} MiB`;
}

/** Each timer holds the making of the input, compiling, the run and the reading of the results. */
export const sanitizer: Suite = {
  name: 'sanitizer',
  async run({ samples, progress, skip }): Promise<Row[]> {
    const folder = mkdtempSync(join(tmpdir(), 'trefoil-bench-'));
    try {
      const oclgrind = oclgrindIn(folder);
      if (!oclgrind) skip('Oclgrind, which is not installed');
      const peers: [name: string, checker: Checker, target: number][] = [['wgsl_reflect', onWgslReflect, 25]];
      if (oclgrind) peers.push(['Oclgrind', oclgrind, 6]);
      const contenders = [
        await contenderOf('sanitizer', onSanitizer, COUNT),
        await contenderOf('sanitizer', onSanitizer, 10 * COUNT),
      ];
      for (const [name, checker] of peers) contenders.push(await contenderOf(name, checker, COUNT));
      progress('checking a tree sum');
      const [ours, large, ...theirs] = await timeContenders(contenders, Math.min(samples, MAX_SAMPLES), 0);
      return [
        ...theirs.map((peer, i) => ({ job: 'check a tree sum of 2^20', ours, peer, target: peers[i][2] })),
        {
          job: 'check a tree sum of 10 × 2^20',
          ours: large,
          peer: { ...scaled(ours, 10), name: 'ten of 2^20' },
          target: 1 / SLACK,
          notes: memoryNote(),
        },
      ];
    } finally {
      rmSync(folder, { recursive: true });
    }
  },
};
