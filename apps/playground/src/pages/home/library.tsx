import type { VNode } from 'preact';
import { Panel } from '../../ui/panel.js';

const EXAMPLE = `import { sum } from 'trefoil/reduction';

const values = Float32Array.of(1e30, 1, -1e30);
await sum(values, { exact: true }); // 1`;

export function Library(): VNode {
  return (
    <Panel title="Use it in your own code">
      <div class="prose">
        <div class="stack">
          <p>
            The library's functions take typed arrays, in Node.js 20.19+ and browsers. The{' '}
            <code>trefoil</code> command does the same jobs on files, and checks GPU kernels.
          </p>
          <p>
            Trefoil is not on npm. <a href="#/manual?page=docs/installing">Install it</a> from a copy of its
            git repository, whose address goes in place of <code>URL</code>, as in{' '}
            <code>git+file:///path/to/trefoil</code>. <a href="#/manual">The manual</a> has the rest.
          </p>
        </div>
        <div class="stack">
          <pre>npm install git+URL</pre>
          <pre>{EXAMPLE}</pre>
        </div>
      </div>
    </Panel>
  );
}
