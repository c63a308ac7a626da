import type { Context, Row, Suite, Timing } from '../measurement.js';
import { hardwareDevice } from '../on-device.js';
import { type JobName, jobsOf } from './jobs.js';
import type { Finish } from './race.js';
import { supervise } from './supervise.js';

/** Of the suite's time limit, for one job. */
const STEP_SHARE = 0.1;
/** Of that limit, kept for each contender that is still to come. */
const RESERVED_SHARE = 0.18;

/** `peers` has each one's name and module. */
const suiteOf = (title: string, areSorts: boolean, target: number, peers: Record<string, string>): Suite => ({
  name: title,
  async run(context: Context): Promise<Row[]> {
    const { samples, shrink, timeLimitMs, progress, record } = context;
    const end = performance.now() + timeLimitMs;
    if (!(await hardwareDevice(context))) return [];

    const jobs = jobsOf(shrink);
    const names = (Object.keys(jobs) as JobName[]).filter((name) => name.startsWith('sort') === areSorts);
    const contenders = Object.entries({ Trefoil: 'trefoil', ...peers });
    const ourTimes = new Map<JobName, Timing>();
    const rows = new Map(names.map((name): [JobName, Row[]] => [name, []]));
    const failures: string[] = [];

    const noteOurs = (job: JobName, finish: Finish): void => {
      if ('timing' in finish) ourTimes.set(job, { ...finish.timing, name: 'webgpu' });
      else failures.push(`Trefoil's ${job}: ${finish.status} (${finish.reason})`);
    };
    const notePeer = (name: string, job: JobName, finish: Finish): void => {
      const ours = ourTimes.get(job);
      if (!ours) return;
      const row: Row = { job: jobs[job].title, bytes: jobs[job].bytes, ours, target };
      if ('timing' in finish) {
        row.peer = { ...finish.timing, name: `${name} (${finish.timing.name})` };
        row.notes = finish.notes || undefined;
      } else {
        row.absent = { name, ...finish };
      }
      rows.get(job)?.push(row);
      record(row);
    };

    for (const [i, [name, file]] of contenders.entries()) {
      const deadline = end - (contenders.length - 1 - i) * RESERVED_SHARE * timeLimitMs;
      await supervise(
        { module: new URL(`${file}.js`, import.meta.url).href, jobs: names, samples, shrink },
        { stepMs: STEP_SHARE * timeLimitMs, deadline },
        (job, finish) => {
          const outcome = 'timing' in finish ? `${finish.timing.medianMs.toFixed(4)} ms` : finish.status;
          progress(`${name}, ${job}: ${outcome}`);
          if (i === 0) noteOurs(job, finish);
          else notePeer(name, job, finish);
        },
      );
    }
    if (failures.length > 0) throw new Error(failures.join('\n'));
    return [...rows.values()].flat();
  },
});

export const webgpuPeers: Suite = suiteOf('webgpu-peers', false, 1, {
  'luma.gl': 'luma',
  'TensorFlow.js': 'tfjs',
  'jax-js': 'jax',
});
export const sortPeers: Suite = suiteOf('sort-peers', true, 2, {
  PlayCanvas: 'playcanvas',
  'luma.gl': 'luma',
  'jax-js': 'jax',
});
