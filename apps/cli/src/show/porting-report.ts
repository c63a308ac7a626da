// What `info` prints for a manifest.
import { type Manifest, type PortingItem, portingReport } from '@trefoil/manifest';
import type { OutputFlags } from '../compute/options.js';
import { align, print, printJson } from './output.js';

const HEADINGS: Readonly<Record<PortingItem['kind'], string>> = {
  call: 'CUDA calls',
  library: 'Libraries',
  concept: 'Concepts',
};

const TOTALS: Readonly<Record<PortingItem['status'], string>> = {
  webgpu: 'in WebGPU',
  trefoil: 'from Trefoil',
  none: 'with no counterpart',
  unknown: 'unknown',
};

/** A longer name would widen every row. */
const NAME_WIDTH = 60;

function rowOf({ name, status, advice = '', packages }: PortingItem): string[] {
  const shown = name.length > NAME_WIDTH ? `${name.slice(0, NAME_WIDTH)}…` : name;
  const where = packages.length > 0 ? ` (${packages.join(', ')})` : '';
  return [`  ${shown}`, status, advice.replaceAll('`', '') + where];
}

export function printPortingReport(manifest: Manifest, { json }: OutputFlags): void {
  const porting = portingReport(manifest);
  if (json) {
    printJson({ format: 'manifest', ...manifest, porting });
    return;
  }
  const { name, title, description } = manifest;
  print(title ? `${name}: ${title}` : name);
  if (description) print(description.replace(/\s+/g, ' '));
  for (const [kind, heading] of Object.entries(HEADINGS)) {
    const rows = porting.filter((item) => item.kind === kind).map(rowOf);
    print('', rows.length > 0 ? heading : `${heading}: the manifest lists none`);
    for (const line of align(rows)) print(line);
  }
  const totals = Object.entries(TOTALS).map(
    ([status, words]) => `${porting.filter((item) => item.status === status).length} ${words}`,
  );
  print('', `${totals.join(', ')}.`);
}
