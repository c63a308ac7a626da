import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath } from 'node:url';
import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';
import { families as bucketMax } from './bucket-max.js';
import { families as bucketize } from './bucketize.js';
import { families as cg } from './cg.js';
import { families as convolve } from './convolve.js';
import { families as filter } from './filter.js';
import type { Edit, Family, Marks } from './recipe.js';
import { families as segment } from './segment.js';
import { families as sum } from './sum.js';
import { families as tensors } from './tensors.js';

export { JOB_NAMES };

export const FORMS = ['js', 'wgsl', 'cuda', 'python'] as const;
export type Form = (typeof FORMS)[number];

export interface CorpusPort extends Marks {
  /** Such as `wrong/sum-tf32.js`: the group, and a file name. */
  id: string;
  /** Blind ports are wrong ones that were written without sight of the check. A correct one that was has an id under blind/ too. */
  group: 'correct' | 'wrong' | 'blind';
  job: string;
  form: Form;
  about: string;
  /** Under ports/, or one of the command's starters. */
  base: string;
  edits: readonly Edit[];
}

const FOLDER = new URL('../../ports/', import.meta.url);
const FORM_BY_EXTENSION: Record<string, Form> = {
  '.js': 'js',
  '.wgsl': 'wgsl',
  '.cu': 'cuda',
  '.py': 'python',
};
const FAMILIES: Record<string, readonly Family[] | undefined> = {
  sum,
  filter,
  bucketize,
  'bucket-max': bucketMax,
  convolve,
  cg,
  segment,
  ...tensors,
};

function read(path: string): string {
  const file = path.startsWith('starters/')
    ? createRequire(import.meta.url).resolve(`@trefoil/cli/${path}`)
    : new URL(path, FOLDER);
  return readFileSync(file, 'utf8').replaceAll('\r\n', '\n');
}

function portsIn(job: string, family: Family): CorpusPort[] {
  const extension = extname(family.base);
  return (['correct', 'wrong'] as const).flatMap((group) =>
    (family[group] ?? []).map(({ name, edits = [], ...rest }) => ({
      id: `${group}/${job}-${name}${extension}`,
      group,
      job,
      form: FORM_BY_EXTENSION[extension],
      base: family.base.includes('/') ? family.base : `correct/${family.base}`,
      edits,
      ...rest,
    })),
  );
}

function blindPorts(): CorpusPort[] {
  const index: (Marks & { file: string; job: string; fault?: string; about?: string })[] = JSON.parse(
    read('blind/index.json'),
  );
  return index.map(({ file, job, fault, about = '', isRace }) => ({
    id: `blind/${file}`,
    group: fault ? 'blind' : 'correct',
    job,
    form: FORM_BY_EXTENSION[extname(file)],
    about: fault ?? about,
    base: `blind/${file}`,
    edits: [],
    isRace,
  }));
}

export const PORTS: readonly CorpusPort[] = [
  ...JOB_NAMES.flatMap((job) => (FAMILIES[job] ?? []).flatMap((family) => portsIn(job, family))),
  ...blindPorts(),
];

/** The launch file beside its base, if there is one. */
export function launchOf({ base }: CorpusPort): string | undefined {
  const path = fileURLToPath(new URL(base.replace(/\.\w+$/, '.launch.js'), FOLDER));
  return existsSync(path) ? path : undefined;
}

export function sourceOf({ id, base, edits }: CorpusPort): string {
  return edits.reduce((source, [from, to]) => {
    const parts = source.split(from);
    if (parts.length !== 2)
      throw new Error(`${id}: ${JSON.stringify(from)} occurs ${parts.length - 1} times, not once`);
    return parts.join(to);
  }, read(base));
}
