// Runs the worked examples of docs/checking.md: each fails as the page shows, and passes once its fault is mended.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { isThorough } from '../../../test-support/backends.js';
import { paste, pasteAside, save } from './trefoil.js';

const page = readFileSync(new URL('../../../docs/checking.md', import.meta.url), 'utf8');
const hasGpu = paste('nvidia-smi -L').status === 0;

const EXAMPLES = [
  {
    title: 'I have a shader',
    mend: ['if (half > 4) { workgroupBarrier(); }', 'workgroupBarrier();'],
    few: "--runs 3 --supports 'rows <= 3, columns <= 70'",
    runs: true,
  },
  {
    title: 'I have a CUDA kernel and its port',
    mend: ['floor(n / 512)', 'ceil(n / 512)'],
    runs: hasGpu && paste('nvcc --version').status === 0,
  },
  {
    title: 'I have a Triton function',
    mend: ['other=0', 'other=-float("inf")'],
    runs: hasGpu && paste('python3 -c "import triton, torch"').status === 0,
  },
];

test.for(EXAMPLES)(
  '$title',
  { timeout: 300_000, concurrent: true },
  async ({ title, mend, few, runs }, { skip }) => {
    skip(!runs);
    const section = page.split(/^## /m).find((own) => own.startsWith(title));
    const files = [...section.matchAll(/^```\w+\r?\n((?:\/\/|#) (\S+).*?)^```/gms)];
    const [command, ...shown] = /^```console\s+\$ (.*?)\s+```/ms.exec(section)[1].split(/\r?\n/);

    for (const [, text, name] of files) save(name, text);
    const { status, stdout, stderr } = await pasteAside(`${command} --seed 1`);
    expect(status, stderr).toBe(1);
    for (const line of shown) expect(stdout).toContain(line);

    for (const [, text, name] of files) save(name, text.replace(...mend));
    const mended = await pasteAside(`${command} --seed 1 ${(!isThorough && few) || ''}`);
    expect(mended.status, mended.stdout + mended.stderr).toBe(0);
  },
);
