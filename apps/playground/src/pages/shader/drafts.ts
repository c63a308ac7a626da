// The visitor's own shaders. Each is the plain text under `trefoil-shader-JOB`, or under `trefoil-shader-JOB:NAME`.
// A text is only ever replaced by an edit of that very text.

const PREFIX = 'trefoil-shader-';
const LAST_EDITED = 'trefoil-last-shader';
export const OWN = 'Your shader';

export interface Draft {
  key: string;
  job: string;
  name: string;
}

/** What storage would not take, with the stored text that it is to replace. It lasts until the page is closed. */
const unsaved = new Map<string, { text: string; over: string | undefined }>();

addEventListener('beforeunload', (event) => {
  if (unsaved.size > 0) event.preventDefault();
});

/** Storage may be forbidden or full. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const stored = (key: string): string | undefined => withStorage((own) => own.getItem(key)) ?? undefined;
const keyOf = (job: string, name: string): string => PREFIX + job + (name === OWN ? '' : `:${name}`);

export function textOf(key: string): string | undefined {
  return unsaved.get(key)?.text ?? stored(key);
}

export function isSaved(key: string): boolean {
  return !unsaved.has(key);
}

export function listDrafts(): Draft[] {
  return [...new Set([...(withStorage(Object.keys) ?? []), ...unsaved.keys()])]
    .filter((key) => key.startsWith(PREFIX))
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .map((key) => {
      const [job, ...name] = key.slice(PREFIX.length).split(':');
      return { key, job, name: name.join(':') || OWN };
    });
}

/** The one that was last edited, if it is among them. */
export function latestOf(drafts: readonly Draft[]): Draft | undefined {
  return drafts.find(({ key }) => key === stored(LAST_EDITED)) ?? drafts[0];
}

function write(key: string, text: string): void {
  unsaved.set(key, { text, over: stored(key) });
  withStorage((storage) => {
    storage.setItem(key, text);
    unsaved.delete(key);
  });
}

/** Under a name that no other has. Gives its key. */
function create(job: string, name: string, text: string): string {
  let key = keyOf(job, name);
  for (let number = 2; textOf(key) !== undefined; number++) key = keyOf(job, `${name} ${number}`);
  write(key, text);
  return key;
}

/** A text from a file or a link. Gives its key, which is that of the same text if it is there already. */
export function adopt(job: string, name: string, text: string): string {
  return listDrafts().find(({ key }) => textOf(key) === text)?.key ?? create(job, name, text);
}

/** Whether another tab has stored something since this one last did, or saw `text`. */
function isChangedElsewhere(key: string, text: string): boolean {
  const [now, waiting] = [stored(key), unsaved.get(key)];
  return now !== undefined && now !== (waiting ? waiting.over : text);
}

/** Where another tab has changed a draft, keeps this tab's text as well. Gives the key that has it. */
export function keepApart(job: string, key: string, text: string): string {
  if (!isChangedElsewhere(key, text)) return key;
  unsaved.delete(key);
  return adopt(job, OWN, text);
}

/** Gives the key that it went to: a new one for an example, which has none, and where another tab got there first. */
export function saveEdit(job: string, before: { key?: string; text: string }, text: string): string {
  let { key } = before;
  if (key === undefined || isChangedElsewhere(key, before.text)) {
    if (key !== undefined) unsaved.delete(key);
    key = create(job, OWN, text);
  } else write(key, text);
  withStorage((storage) => storage.setItem(LAST_EDITED, key));
  return key;
}

export function deleteDraft(key: string): void {
  unsaved.delete(key);
  withStorage((storage) => storage.removeItem(key));
  // There may be room for them now.
  for (const [own, { text }] of [...unsaved]) if (!isChangedElsewhere(own, text)) write(own, text);
}
