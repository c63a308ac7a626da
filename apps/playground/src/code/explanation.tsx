import { BACKENDS, type Backend } from '@trefoil/core';
import type { ComponentChildren, VNode } from 'preact';
import { keysOf, useChoice } from '../link/use-choice.js';
import { Choice, Select } from '../ui/controls.js';
import { Panel } from '../ui/panel.js';
import { Viewer } from './viewer.js';

/** The files' text by their paths, as `import.meta.glob` gives them, and which one to show first. */
export type Sources = Record<Backend, { files: Record<string, string>; first: string }>;

const LANGUAGE_NAMES = { reference: 'Reference', wasm: 'AssemblyScript', webgpu: 'WGSL' };

function shortened(path: string): string {
  return path.replace(/^.*\/packages\/[^/]+\//, '').replace(/^\.\//, 'playground/');
}

/** A few words on the algorithm, over the code that ran. */
export function Explanation({ sources, children }: { sources: Sources; children: ComponentChildren }): VNode {
  for (const { files, first } of Object.values(sources)) {
    // The browser tests fail on this, when a package renames a file.
    if (!Object.keys(files).some((each) => each.endsWith(`/${first}`)))
      console.error(`no source is named ${first}`);
  }
  const backend = useChoice('source', BACKENDS);
  const { files, first } = sources[backend.value];
  const texts = Object.fromEntries(Object.entries(files).map(([path, text]) => [shortened(path), text]));
  const paths = keysOf(texts);
  const path = useChoice(
    'code',
    paths,
    paths.find((each) => each.endsWith(`/${first}`)),
  );
  return (
    <Panel title="How it works">
      <div class="prose">{children}</div>
      <div class="controls">
        <Choice label="Source" {...backend} nameOf={(each) => LANGUAGE_NAMES[each]} />
        <Select label="File" {...path} />
      </div>
      <Viewer path={path.value} text={texts[path.value]} />
    </Panel>
  );
}
