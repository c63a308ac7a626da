import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Backend } from '@trefoil/core';

/** A note for a row. */
export function peakMemory(backend: Backend): string {
  const script = fileURLToPath(new URL('memory.js', import.meta.url));
  const [four, eight] = ['4', '8'].map((connectivity) =>
    execFileSync(process.execPath, [script, backend, connectivity], { encoding: 'utf8' }).trim(),
  );
  return `${backend} peaks at ${four} bytes a pixel, or ${eight} with 8 neighbours`;
}
