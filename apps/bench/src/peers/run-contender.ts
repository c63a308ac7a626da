// Races one contender on some jobs, and tells of each as it ends.
import { messageOf } from '@trefoil/core';
import { taskOf, tell } from '../isolate.js';
import { WARM_UP_MS } from '../on-device.js';
import type { Contender } from './contender.js';
import { type JobName, jobsOf } from './jobs.js';
import { type Finish, race } from './race.js';
import { installNavigator } from './shim.js';

export interface ContenderTask {
  /** The URL of a module that exports `open`, which gives a Contender. */
  module: string;
  jobs: JobName[];
  samples: number;
  shrink: number;
}

/** An empty message says that the contender has opened. */
export type ContenderNews = { job: JobName; finish: Finish } | { job?: undefined };

/** Once the card's clocks are up. */
const LATER_WARM_UP_MS = 150;

const { module, jobs, samples, shrink } = taskOf<ContenderTask>();
const allJobs = jobsOf(shrink);
let warmUpMs = shrink > 0 ? LATER_WARM_UP_MS : WARM_UP_MS;

async function finishOf<Name extends JobName>({ device, offers }: Contender, name: Name): Promise<Finish> {
  const offer = offers[name] ?? 'it has no such function';
  if (typeof offer === 'string') return { status: 'lacks the job', reason: offer };
  const { create, parts = 1 } = allJobs[name];
  const [input, judge] = await create();
  const finish = await race({ device, judge, parts, samples, warmUpMs }, offer(input));
  if ('timing' in finish) warmUpMs = LATER_WARM_UP_MS;
  return finish;
}

await installNavigator();
const contender: Contender = await (await import(module)).open();
await tell<ContenderNews>({});
for (const job of jobs) {
  const finish = await finishOf(contender, job).catch(
    (error: unknown): Finish => ({ status: 'failed', reason: messageOf(error) }),
  );
  await tell<ContenderNews>({ job, finish });
}
// A peer's device may keep the process alive.
process.exit();
