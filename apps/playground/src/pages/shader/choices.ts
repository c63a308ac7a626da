// What a shader can be checked as, by the words that a link has for them.
import { JOB_NAMES } from '@trefoil/cli/dist/jobs/list.js';

export const NO_JOB = 'none';
export const JOB_CHOICES: readonly string[] = [NO_JOB, ...JOB_NAMES];

export const nameOfJob = (job: string): string => (job === NO_JOB ? 'No job' : job);

/** The command's default comes first. */
export const SUBGROUP_CHOICES = ['32,4,128', '4', '8', '16', '32', '64', '128', 'none'] as const;

export function subgroupSizesOf(choice: string): (number | 'none')[] {
  return choice.split(',').map((size) => (size === 'none' ? size : Number(size)));
}

export function nameOfSubgroups(choice: string): string {
  return choice === 'none' ? 'No subgroups' : new Intl.ListFormat('en-GB').format(choice.split(','));
}
