import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { keysOf, useChoice, useParameter } from '../../link/use-choice.js';

/** The repository's own Markdown, made HTML by manual-module.ts. A visitor's text never gets into it. */
const PAGES = Object.fromEntries(
  Object.entries(
    import.meta.glob<string>(['../../../../../README.md', '../../../../../{docs,packages/*}/*.md'], {
      import: 'default',
      eager: true,
    }),
  ).map(([path, html]) => [path.replace(/^(\.\.\/)+|\.md$/g, ''), html]),
);

export function Page(): VNode {
  const page = useChoice('page', keysOf(PAGES), 'README').value;
  const [at] = useParameter('at');
  const text = useRef<HTMLElement>(null);
  useEffect(() => {
    const headings = [...(text.current?.querySelectorAll<HTMLElement>('[id]') ?? [])];
    const heading = headings.find(({ id }) => id === at);
    document.title = `${headings[0]?.textContent} · Trefoil's manual`;
    if (heading) heading.scrollIntoView();
    else scrollTo(0, 0);
    // The link that had the focus is gone.
    const start = heading ?? headings[0];
    start?.setAttribute('tabindex', '-1');
    start?.focus({ preventScroll: true });
  }, [page, at]);
  return (
    <div class="panel manual">
      <p class="origin">
        <a href="#/manual?at=manual">Contents</a> · {page}.md
      </p>
      <article ref={text} dangerouslySetInnerHTML={{ __html: PAGES[page] }} />
    </div>
  );
}
