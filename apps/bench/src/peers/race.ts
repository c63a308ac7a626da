// How every contender is timed, Trefoil too: by the wall clock, over runs back to back, until its queue is idle.
// The libraries keep their compute passes to themselves, so timestamp queries cannot serve them all.
import { messageOf } from '@trefoil/core';
import { type Absence, summarise, type Timing } from '../measurement.js';
import type { Way, Ways } from './contender.js';
import type { Judge } from './jobs.js';

export type Failed = Omit<Absence, 'name'>;
/** The timing has the name of the fastest way. */
export type Finish = { timing: Timing; notes: string } | Failed;

export interface RaceSettings {
  device: GPUDevice;
  judge: Judge;
  parts: number;
  samples: number;
  warmUpMs: number;
}

/** Long enough to hide the wait for the queue. */
const SAMPLE_MS = 6;
const MAX_RUNS = 500;
/** So that the device works while the host encodes. */
const PARTS_PER_FLUSH = 10;
const TRIAL_MS = 30;
/** A slow job gets fewer samples. */
const TIMING_MS = 400;
const LEAST_SAMPLES = 3;

class WrongResult extends Error {}

/** Milliseconds a run. */
async function sample({ device, parts }: RaceSettings, way: Way, runs: number): Promise<number> {
  const runsPerFlush = Math.ceil(PARTS_PER_FLUSH / parts);
  const start = performance.now();
  for (let run = 1; run <= runs; run++) {
    await way.run();
    if (run % runsPerFlush === 0 || run === runs) await way.flush();
  }
  await device.queue.onSubmittedWorkDone();
  return (performance.now() - start) / runs;
}

function runsFor(runMs: number): number {
  return Math.min(Math.ceil(SAMPLE_MS / runMs), MAX_RUNS);
}

/** Keeps the way busy for a time, and gives its least time for a run. */
async function exercise(settings: RaceSettings, way: Way, ms: number, runMs = SAMPLE_MS): Promise<number> {
  let least = Number.POSITIVE_INFINITY;
  const end = performance.now() + ms;
  do least = Math.min(least, await sample(settings, way, runsFor(Math.min(least, runMs))));
  while (performance.now() < end);
  return least;
}

/** A dispatch that fails leaves a reused buffer as it was, perhaps with a right result in it. */
async function watched<Result>(device: GPUDevice, work: () => Promise<Result>): Promise<Result> {
  const filters = ['validation', 'out-of-memory', 'internal'] as const;
  for (const filter of filters) device.pushErrorScope(filter);
  const [outcome] = await Promise.allSettled([work()]);
  const error = (await Promise.all(filters.map(() => device.popErrorScope()))).find(Boolean);
  if (error) throw new Error(error.message);
  if (outcome.status === 'rejected') throw outcome.reason;
  return outcome.value;
}

async function measure(settings: RaceSettings, name: string, way: Way, trialMs: number): Promise<Timing> {
  const runs = runsFor(await exercise(settings, way, settings.warmUpMs, trialMs));
  const times: number[] = [];
  const end = performance.now() + TIMING_MS;
  while (times.length < settings.samples && (times.length < LEAST_SAMPLES || performance.now() < end))
    times.push((await sample(settings, way, runs)) / settings.parts);
  const [failure] = settings.judge(await way.read());
  if (failure) throw new WrongResult(failure.message);
  return summarise(name, times);
}

/** Tries every way briefly. Then times the fastest and judges its last result, or the next one's if that is wrong. */
export async function race(settings: RaceSettings, ways: Ways): Promise<Finish> {
  const failures: Failed[] = [];
  const attempt = <Result>(name: string, work: () => Promise<Result>): Promise<Result | undefined> =>
    watched(settings.device, work).catch((error: unknown) => {
      const status = error instanceof WrongResult ? 'wrong' : 'failed';
      failures.push({ status, reason: `${name}: ${messageOf(error).split('\n')[0].slice(0, 200)}` });
      return undefined;
    });

  const tried: { name: string; way: Way; ms: number }[] = [];
  for (const [name, create] of Object.entries(ways)) {
    const trial = await attempt(name, async () => {
      const way = await create();
      // The first run compiles, which a library may put off until its result is read.
      await sample(settings, way, 1);
      await way.read();
      return { name, way, ms: await exercise(settings, way, TRIAL_MS) };
    });
    if (trial) tried.push(trial);
  }
  tried.sort((a, b) => a.ms - b.ms);

  let timing: Timing | undefined;
  for (const { name, way, ms } of tried)
    timing ??= await attempt(name, () => measure(settings, name, way, ms));
  for (const { way } of tried) way.destroy();
  const reasons = failures.map(({ reason }) => reason);
  if (!timing) return { status: failures[failures.length - 1].status, reason: reasons.join('; ') };
  const trials = tried.map(({ name, ms }) => `${name} ${((1000 * ms) / settings.parts).toFixed(0)} µs`);
  return {
    timing,
    notes: [...(tried.length > 1 ? [`trials: ${trials.join(', ')}`] : []), ...reasons].join('; '),
  };
}
