// The shader in the page's address: `job`, and then `example` or the text itself as `code`.
import { messageOf, show } from '@trefoil/core';
import { readParameter, writeParameter } from '../../link/address.js';
import { JOB_CHOICES, NO_JOB } from './choices.js';
import { adopt, isSaved, withStorage } from './drafts.js';
import { examplesOf } from './examples.js';
import { draftOf, exampleOf, type Shader, startOf } from './opening.js';
import { packShader, unpackShader } from './shader-text.js';

/** The shader that the present entry of the history is to hold. */
let recorded: Shader | undefined;

/** The draft as this tab last had it. A tab that was asleep or on another page does not hear of other tabs' edits. */
const [OPEN_DRAFT, OPEN_TEXT] = ['trefoil-open-shader', 'trefoil-open-text'];

const recall = (name: string): string | undefined =>
  withStorage(() => sessionStorage.getItem(name)) ?? undefined;

/** A reload just after an edit can come with an older address, and without the history's state. */
let isReloaded = (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]).some(
  ({ type, name }) => type === 'reload' && name === location.href,
);

// Packing takes a moment, in which a link may be followed.
addEventListener('popstate', () => {
  recorded = undefined;
});

export async function record(shader: Shader): Promise<void> {
  const { job, example, key, text } = shader;
  recorded = shader;
  // Where storage has only an older text, the address has the newest.
  const draft = key !== undefined && isSaved(key) ? key : undefined;
  isReloaded = false;
  withStorage(() => {
    // The name comes last, so that it never stands beside an older text.
    sessionStorage.removeItem(OPEN_DRAFT);
    if (draft === undefined) return;
    sessionStorage.setItem(OPEN_TEXT, text);
    sessionStorage.setItem(OPEN_DRAFT, draft);
  });
  if (history.state?.draft !== draft) history.replaceState({ draft }, '');
  for (const [name, value] of Object.entries({ job, example }))
    if (readParameter(name) !== value) writeParameter(name, value);
  const code = key === undefined ? undefined : await packShader(text);
  if (recorded === shader) writeParameter('code', code);
}

/**
 * An entry of this tab's history knows its draft, which may be ahead of the address. A link from elsewhere has only the
 * text, which becomes a draft of its own.
 */
export async function shaderOfAddress(): Promise<{ shader: Shader; refusal?: string }> {
  const [named, example = '', code] = ['job', 'example', 'code'].map(readParameter);
  const job = JOB_CHOICES.find((own) => own === named);
  const refusal = named && !job ? `This link's job, ${show(named)}, is not one that Trefoil has.` : undefined;
  const open = recall(OPEN_DRAFT);
  const own = job && draftOf(job, history.state?.draft ?? (isReloaded ? open : undefined));
  if (own) return { shader: own.key === open ? { ...own, text: recall(OPEN_TEXT) ?? own.text } : own };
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
