import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { currentPath } from './link/address.js';
import { Home } from './pages/home/page.js';
import { ROUTES, type Route } from './routes.js';
import { GpuNotice } from './ui/gpu-notice.js';
import knot from './ui/knot.svg';

const loadManual: Route['load'] = () => import('./pages/manual/page.js');

function Loaded({ load }: Pick<Route, 'load'>): VNode | undefined {
  const [content, setContent] = useState<VNode>();
  useEffect(() => {
    load().then(
      ({ Page }) => setContent(<Page />),
      () => setContent(<p role="alert">This page did not load. Check the connection, and reload.</p>),
    );
  }, [load]);
  return content;
}

function Content({ path, route }: { path: string; route: Route | undefined }): VNode {
  if (path === 'manual') return <Loaded load={loadManual} />;
  if (!route) return <Home />;
  return (
    <>
      <header class="page-head">
        <p class="origin">{route.origin}</p>
        <h1>{route.title}</h1>
        <p class="lede">{route.summary}</p>
      </header>
      <GpuNotice />
      <Loaded load={route.load} />
    </>
  );
}

export function App(): VNode {
  const [path, setPath] = useState(currentPath);
  const route = ROUTES.find((each) => each.path === path);
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    const follow = (): void => {
      // The query is the page's own business.
      if (currentPath() === path) return;
      setPath(currentPath());
      scrollTo(0, 0);
      main.current?.focus({ preventScroll: true });
    };
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [path]);
  useEffect(() => {
    document.title = route ? `${route.title} · Trefoil` : 'Trefoil';
  }, [path, route]);

  return (
    <>
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <header class="site-head">
        <a class="brand" href="#/">
          <img src={knot} alt="" width="30" height="30" />
          Trefoil
        </a>
        <nav aria-label="Pages">
          {ROUTES.map((each) => (
            <a key={each.path} href={`#/${each.path}`} aria-current={each === route ? 'page' : undefined}>
              {each.title}
            </a>
          ))}
          <a href="#/manual" aria-current={path === 'manual' ? 'page' : undefined}>
            Manual
          </a>
        </nav>
      </header>
      <main ref={main} tabIndex={-1}>
        <Content key={path} path={path} route={route} />
      </main>
      <footer class="site-foot">
        Everything is computed in this browser. Your files and shaders never leave it. <br />
        Trefoil is a library: <a href="#/manual?page=docs/installing">install it</a>, or read{' '}
        <a href="#/manual">its manual</a>.
      </footer>
    </>
  );
}
