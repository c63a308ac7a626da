import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** An error, which is brought into view: its cause may be a file that was dropped far down the page. */
export function Alert({ text }: { text: string | undefined }): VNode | null {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'nearest' });
  }, [text]);
  if (!text) return null;
  return (
    <p class="error" role="alert" ref={element}>
      {text}
    </p>
  );
}
