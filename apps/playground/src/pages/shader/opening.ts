// Which shader to show, for a choice or for an address.
import { messageOf, show } from '@trefoil/core';
import { readParameter } from '../../link/address.js';
import { JOB_CHOICES, NO_JOB } from './choices.js';
import { adopt, latestOf, listDrafts, textOf } from './drafts.js';
import { examplesOf, FIRST_EXAMPLE, STARTER } from './examples.js';
import { unpackShader } from './shader-text.js';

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

/**
 * An entry of this tab's history knows its draft, which may be ahead of the address. A link from elsewhere has only the
 * text, which becomes a draft of its own.
 */
export async function shaderOfAddress(): Promise<{ shader: Shader; refusal?: string }> {
  const [named, example = '', code] = ['job', 'example', 'code'].map(readParameter);
  const job = JOB_CHOICES.find((own) => own === named);
  const refusal = named && !job ? `This link's job, ${show(named)}, is not one that Trefoil has.` : undefined;
  const own = job && draftOf(job, history.state?.draft);
  if (own) return { shader: own };
  if (code === undefined) {
    const isExample = job && Object.hasOwn(examplesOf(job), example);
    return { shader: isExample ? exampleOf(job, example) : startOf(job), refusal };
  }
  try {
    const text = await unpackShader(code);
    return { shader: { job: job ?? NO_JOB, text, key: adopt(job ?? NO_JOB, 'From a link', text) }, refusal };
  } catch (error) {
    return { shader: startOf(job), refusal: messageOf(error) };
  }
}
