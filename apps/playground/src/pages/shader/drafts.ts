// The visitor's own shaders outlast a reload. Storage may be forbidden or full, and the page works without it.

const drafts = new Map<string, string>();

export function draftOf(job: string): string | undefined {
  try {
    return drafts.get(job) ?? localStorage.getItem(`trefoil-shader-${job}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function saveDraft(job: string, source: string): void {
  drafts.set(job, source);
  try {
    localStorage.setItem(`trefoil-shader-${job}`, source);
  } catch {
    // It still lasts until the page is closed.
  }
}
