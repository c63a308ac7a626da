import { messageOf } from '@trefoil/core';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { currentPath, writeParameter } from '../../link/address.js';
import { adopt, isSaved, saveEdit } from './drafts.js';
import { type Shader, shaderOfAddress } from './opening.js';
import { packShader, readShader } from './shader-text.js';

interface Shown {
  shader: Shader;
  /** Rises when another shader or job is opened. */
  opening: number;
  /** Why a file or a link did not open. */
  refusal?: string;
  /** Another tab changed the draft, so this one's edits went to a new one. */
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

  const { job, example, key, text = '' } = shown?.shader ?? {};
  // Where storage has only an older text, the address has the newest.
  const draft = key !== undefined && isSaved(key) ? key : undefined;
  useLayoutEffect(() => {
    if (!shown || currentPath() !== path) return;
    history.replaceState({ draft }, '');
    writeParameter('job', job);
    writeParameter('example', example);
  }, [shown?.opening, example, draft]);
  useLayoutEffect(() => {
    if (!shown) return undefined;
    let isCurrent = true;
    const write = (code?: string): void => {
      if (isCurrent && currentPath() === path) writeParameter('code', code);
    };
    if (key === undefined) write();
    else packShader(text).then(write);
    return () => {
      isCurrent = false;
    };
  }, [shown?.opening, key, text]);

  if (!shown) return undefined;
  const current = (): Shown => latest.current ?? shown;
  const open = (shader: Shader): void => show({ shader, opening: ++openings });
  return {
    ...shown,
    open,
    async openFile(file) {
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
