// The URL's fragment, `#/page?name=value`, which needs no rewriting by the host.

/** Browsers ignore or refuse a page that rewrites its address at every step of a slider. */
const REST_MS = 350;

/** Choices that are not in the address yet. */
const unwritten = new Map<string, string | undefined>();
let last = { name: '', time: 0, repeats: 0 };
let timer: ReturnType<typeof setTimeout> | undefined;

export function currentPath(): string {
  return location.hash.match(/^#\/([^?]*)/)?.[1] ?? '';
}

function currentQuery(): URLSearchParams {
  return new URLSearchParams(location.hash.replace(/^[^?]*/, ''));
}

export function readParameter(name: string): string | undefined {
  return unwritten.has(name) ? unwritten.get(name) : (currentQuery().get(name) ?? undefined);
}

function flush(): void {
  if (unwritten.size === 0) return;
  const query = currentQuery();
  for (const [name, text] of unwritten) {
    if (text === undefined) query.delete(name);
    else query.set(name, text);
  }
  unwritten.clear();
  // In place, so that Back leaves the page.
  history.replaceState(history.state, '', `#/${currentPath()}?${query}`.replace(/\?$/, ''));
}

/** Undefined takes the parameter out. One that keeps changing is written when it comes to rest. */
export function writeParameter(name: string, text: string | undefined): void {
  const time = performance.now();
  last = { name, time, repeats: name === last.name && time - last.time < REST_MS ? last.repeats + 1 : 0 };
  unwritten.set(name, text);
  clearTimeout(timer);
  if (last.repeats > 2) timer = setTimeout(flush, REST_MS);
  else flush();
}

// A choice belongs to the address at which it was made: it goes there before a link is followed, or nowhere.
addEventListener('click', flush, { capture: true });
addEventListener('popstate', () => unwritten.clear());
