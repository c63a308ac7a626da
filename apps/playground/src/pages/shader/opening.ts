// Which shader to show for a choice.
import { JOB_CHOICES } from './choices.js';
import { latestOf, listDrafts, textOf } from './drafts.js';
import { examplesOf, FIRST_EXAMPLE, STARTER } from './examples.js';

/** An example by its name, or a draft by its key. */
export interface Shader {
  job: string;
  text: string;
  example?: string;
  key?: string;
}

export function exampleOf(job: string, example: string): Shader {
  return { job, example, text: examplesOf(job)[example] };
}

export function draftOf(job: string, key: string | undefined): Shader | undefined {
  const text = key === undefined ? undefined : textOf(key);
  return text === undefined ? undefined : { job, key, text };
}

/** The visitor's own work comes before any example. */
export function startOf(job: string | undefined): Shader {
  const draft = latestOf(
    listDrafts().filter((own) => (job ? own.job === job : JOB_CHOICES.includes(own.job))),
  );
  const own = draft && draftOf(draft.job, draft.key);
  return own ?? (job ? exampleOf(job, STARTER) : exampleOf(...FIRST_EXAMPLE));
}
