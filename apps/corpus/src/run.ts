// Runs ports through every check, in several processes at once.
import { fork } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@trefoil/core';
import type { CorpusPort } from './catalogue/index.js';
import type { Answer, Task } from './child.js';
import { place } from './machine.js';
import { materialise } from './materialise.js';
import { type PortResult, RIVAL_NAMES } from './results.js';

export interface RunOptions {
  seeds: number;
  jobs: number;
  onResult(result: PortResult): void;
}

/** For ports that need a real GPU, whose time is scarce. */
const MAX_SLOW_SEEDS = 3;

function inChild(task: Task): Promise<Answer> {
  return new Promise((resolve, reject) => {
    fork(new URL('./child.js', import.meta.url), [JSON.stringify(task)])
      .once('message', (answer) => resolve(answer as Answer))
      .once('error', reject)
      .once('close', (status, signal) => resolve({ error: `its process ended with ${signal ?? status}` }));
  });
}

/** Steps that may run in any order, or at once. The last to end reports the port. */
async function stepsOf(
  port: CorpusPort,
  folder: string,
  { seeds, onResult }: RunOptions,
): Promise<(() => Promise<void>)[]> {
  const { id, group, job, form, about } = port;
  const result: PortResult = { id, group, job, form, about, checks: [], rivals: {} };
  const placement = await place(port);
  if ('skipped' in placement) return [async () => onResult({ ...result, ...placement })];

  const { adapter, device } = placement;
  const length =
    form === 'cuda' || form === 'python' || port.isRace ? Math.min(seeds, MAX_SLOW_SEEDS) : seeds;
  const parts = [
    ...Array.from({ length }, (_, i) => ({ seed: i + 1 })),
    ...RIVAL_NAMES.map((rival) => ({ rival })),
  ];
  let left = parts.length;
  let built: Promise<string> | undefined;
  return parts.map((part) => async () => {
    built ??= materialise(port, folder);
    const { check, rivals, error } = await built
      .then((file) => inChild({ ready: { port, file, adapter }, ...part }))
      .catch((cause): Answer => ({ error: messageOf(cause) }));
    if (check) result.checks.push({ ...check, device });
    Object.assign(result.rivals, rivals);
    result.error ??= error;
    if (--left > 0) return;
    result.checks.sort((a, b) => a.seed - b.seed);
    onResult(result);
  });
}

export async function runPorts(ports: readonly CorpusPort[], options: RunOptions): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'trefoil-corpus-'));
  try {
    // The workers share one iterator, so each step runs once.
    const steps = (await Promise.all(ports.map((port) => stepsOf(port, folder, options)))).flat().values();
    const work = async (): Promise<void> => {
      for (const step of steps) await step();
    };
    await Promise.all(Array.from({ length: options.jobs }, work));
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
