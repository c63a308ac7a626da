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

const OPEN_DRAFT = 'trefoil-open-shader';

/** A reload just after the first edit of an example can come before the browser has the new address. */
let reloadedDraft = (performance.getEntriesByType('navigation') as PerformanceNavigationTiming[]).some(
  ({ type, name }) => type === 'reload' && name === location.href,
)
  ? withStorage(() => sessionStorage.getItem(OPEN_DRAFT))
  : undefined;

// Packing takes a moment, in which a link may be followed.
addEventListener('popstate', () => {
  recorded = undefined;
});

export async function record(shader: Shader): Promise<void> {
  const { job, example, key, text } = shader;
  recorded = shader;
  // Where storage has only an older text, the address has the newest.
  const draft = key !== undefined && isSaved(key) ? key : undefined;
  reloadedDraft = undefined;
  withStorage(() => sessionStorage.setItem(OPEN_DRAFT, draft ?? ''));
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
  const own = job && draftOf(job, history.state?.draft ?? (example ? reloadedDraft : undefined));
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
