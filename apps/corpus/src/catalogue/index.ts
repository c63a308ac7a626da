import { readFileSync } from 'node:fs';
import { extname } from 'node:path';
import { JOB_NAMES, type JobName } from '@trefoil/cli/dist/jobs.js';
import { families as bucketMax } from './bucket-max.js';
import { families as bucketize } from './bucketize.js';
import { families as cg } from './cg.js';
import { families as convolve } from './convolve.js';
import { families as filter } from './filter.js';
import type { Edit, Family, Marks } from './recipe.js';
import { families as segment } from './segment.js';
import { families as sum } from './sum.js';

export { JOB_NAMES, type JobName };

export const FORMS = ['js', 'wgsl', 'cuda'] as const;
export type Form = (typeof FORMS)[number];

export interface CorpusPort extends Marks {
  /** Such as `wrong/sum-tf32.js`: the group, and a file name. */
  id: string;
  /** Blind ports are wrong ones that were written without sight of the check. */
  group: 'correct' | 'wrong' | 'blind';
  job: JobName;
  form: Form;
  about: string;
  /** Under ports/. */
  base: string;
  edits: readonly Edit[];
}

const FOLDER = new URL('../../ports/', import.meta.url);
const FORM_BY_EXTENSION: Record<string, Form> = { '.js': 'js', '.wgsl': 'wgsl', '.cu': 'cuda' };
const FAMILIES: Record<JobName, readonly Family[]> = {
  sum,
  filter,
  bucketize,
  'bucket-max': bucketMax,
  convolve,
  cg,
  segment,
};

function read(path: string): string {
  return readFileSync(new URL(path, FOLDER), 'utf8').replaceAll('\r\n', '\n');
}

function portsIn(job: JobName, family: Family): CorpusPort[] {
  const extension = extname(family.base);
  return (['correct', 'wrong'] as const).flatMap((group) =>
    (family[group] ?? []).map(({ name, edits = [], ...rest }) => ({
      id: `${group}/${job}-${name}${extension}`,
      group,
      job,
      form: FORM_BY_EXTENSION[extension],
      base: `correct/${family.base}`,
      edits,
      ...rest,
    })),
  );
}

function blindPorts(): CorpusPort[] {
  const index: (Marks & { file: string; job: JobName; fault: string })[] = JSON.parse(
    read('blind/index.json'),
  );
  return index.map(({ file, job, fault, isRace }) => ({
    id: `blind/${file}`,
    group: 'blind',
    job,
    form: FORM_BY_EXTENSION[extname(file)],
    about: fault,
    base: `blind/${file}`,
    edits: [],
    isRace,
  }));
}

export const PORTS: readonly CorpusPort[] = [
  ...JOB_NAMES.flatMap((job) => FAMILIES[job].flatMap((family) => portsIn(job, family))),
  ...blindPorts(),
];

export function sourceOf({ id, base, edits }: CorpusPort): string {
  return edits.reduce((source, [from, to]) => {
    const parts = source.split(from);
    if (parts.length !== 2)
      throw new Error(`${id}: ${JSON.stringify(from)} occurs ${parts.length - 1} times, not once`);
    return parts.join(to);
  }, read(base));
}
