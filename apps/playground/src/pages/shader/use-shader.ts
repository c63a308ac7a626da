import { messageOf } from '@trefoil/core';
import { useEffect, useRef, useState } from 'preact/hooks';
import { currentPath } from '../../link/address.js';
import { record, shaderOfAddress } from './address.js';
import { adopt, keepApart, saveEdit } from './drafts.js';
import type { Shader } from './opening.js';
import { readShader } from './shader-text.js';

interface Shown {
  shader: Shader;
  /** Rises when another shader or job is opened. */
  opening: number;
  /** Why a file or a link did not open. */
  refusal?: string;
  /** Another tab changed the draft, so this one's text went to a new one. */
  isForked?: boolean;
}

export interface OpenShader extends Shown {
  open(shader: Shader): void;
  openFile(file: File): Promise<void>;
  edit(text: string): void;
}

let openings = 0;

/** The shader in the editor, kept in storage and in the address. Undefined while the address is being read. */
export function useShader(): OpenShader | undefined {
  const [path] = useState(currentPath);
  const [shown, setShown] = useState<Shown>();
  // Edits can come faster than renders, and each must build on the last.
  const latest = useRef(shown);
  function show(next: Shown): void {
    if (currentPath() === path && next.shader !== latest.current?.shader) record(next.shader);
    latest.current = next;
    setShown(next);
  }

  useEffect(() => {
    let turn = 0;
    async function follow(): Promise<void> {
      const own = ++turn;
      if (currentPath() !== path) return;
      const found = await shaderOfAddress();
      if (own === turn) show({ ...found, opening: ++openings });
    }
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [path]);

  useEffect(() => {
    function keep(): void {
      const own = latest.current;
      if (own?.shader.key === undefined) return;
      const key = keepApart(own.shader.job, own.shader.key, own.shader.text);
      if (key !== own.shader.key) show({ ...own, shader: { ...own.shader, key }, isForked: true });
    }
    keep();
    const listening = new AbortController();
    for (const type of ['storage', 'pageshow']) addEventListener(type, keep, { signal: listening.signal });
    return () => listening.abort();
  }, [shown?.opening]);

  if (!shown) return undefined;
  const current = (): Shown => latest.current ?? shown;
  const open = (shader: Shader): void => show({ shader, opening: ++openings });
  return {
    ...shown,
    open,
    async openFile(file) {
      // So that the same refusal comes into view again.
      show({ ...current(), refusal: undefined });
      try {
        const read = await readShader(file);
        const { job } = current().shader;
        open({ job, text: read, key: adopt(job, file.name.replace(/\p{Bidi_Control}/gu, ''), read) });
      } catch (error) {
        show({ ...current(), refusal: messageOf(error) });
      }
    },
    edit(edited) {
      const { shader, opening, isForked } = current();
      const saved = saveEdit(shader.job, shader, edited);
      show({
        shader: { job: shader.job, key: saved, text: edited },
        opening,
        isForked: isForked || (shader.key !== undefined && saved !== shader.key),
      });
    },
  };
}
