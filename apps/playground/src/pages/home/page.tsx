import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { BACKEND_NAMES } from '../../backends.js';
import { counted } from '../../format.js';
import { MachineContext } from '../../machine.js';
import { ROUTES } from '../../routes.js';
import { GpuNotice } from '../../ui/gpu-notice.js';
import knot from '../../ui/knot.svg';
import { Library } from './library.js';

export function Home(): VNode {
  const { adapter, backends } = useContext(MachineContext);
  const cores = crossOriginIsolated
    ? `${counted(navigator.hardwareConcurrency, 'core')}, with shared memory`
    : 'one thread, as this page is not cross-origin isolated';
  const strands = [
    ['reference', 'Plain TypeScript, to be read and trusted.', 'one thread'],
    ['wasm', 'AssemblyScript on 128-bit vectors.', cores],
    ['webgpu', 'Compute shaders in WGSL.', adapter?.name],
  ] as const;
  return (
    <>
      <header class="hero">
        <div>
          <h1>CUDA samples, for anywhere JavaScript runs</h1>
          <p class="lede">
            Trefoil is a TypeScript library of classic GPU algorithms, each written three ways and held to one
            contract. Try them here, on your own machine and your own files. Then{' '}
            <a href="#/manual?page=docs/installing">install it</a>, or read <a href="#/manual">the manual</a>.
          </p>
        </div>
        <img src={knot} alt="" width="200" height="200" />
      </header>
      <GpuNotice />
      <ul class="tiles">
        {ROUTES.map(({ path, title, origin, summary }) => (
          <li key={path}>
            <a href={`#/${path}`}>
              <p class="origin">{origin}</p>
              <h2>{title}</h2>
              <p>{summary}</p>
            </a>
          </li>
        ))}
      </ul>
      <Library />
      <h2>The three backends</h2>
      <div class="backends">
        {strands.map(([backend, about, here]) => (
          <article key={backend} class={`backend ${backend}`}>
            <h3>{BACKEND_NAMES[backend]}</h3>
            <p>{about}</p>
            <p class="aside">Here: {backends.includes(backend) ? here : 'not available'}</p>
          </article>
        ))}
      </div>
    </>
  );
}
