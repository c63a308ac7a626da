import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Alert } from '../../ui/alert.js';
import type { Shader } from './opening.js';
import { packShader } from './shader-text.js';

/** The link has the text even of an example, which a later version of the site may change. */
export function CopyLink({ shader, subgroups }: { shader: Shader; subgroups: string }): VNode {
  const [copied, setCopied] = useState<{ shader: Shader; subgroups: string; problem?: string }>();
  const own = copied?.shader === shader && copied.subgroups === subgroups ? copied : undefined;

  async function copy(): Promise<string | undefined> {
    const code = await packShader(shader.text);
    if (!code) return 'A link cannot carry a shader of over 1 MiB. Download it.';
    const query = new URLSearchParams({ job: shader.job, subgroups, code });
    try {
      await navigator.clipboard.writeText(location.href.replace(/\?[^#]*$/, `?${query}`));
      return undefined;
    } catch {
      return 'The browser did not let the page copy. Copy its address, which carries the shader too.';
    }
  }
  return (
    <>
      <button
        type="button"
        aria-live="polite"
        onClick={async () => setCopied({ shader, subgroups, problem: await copy() })}
      >
        {own && !own.problem ? 'Link copied' : 'Copy link'}
      </button>
      <Alert text={own?.problem} />
    </>
  );
}
