/// <reference path="./generated/webgpu.ts" preserve="true" />
import { checkChoice } from './arguments.js';
import { chooserOf, type Estimate } from './auto.js';
import { type ErrorCode, invalidArgument, TrefoilError, withMemoryCode } from './errors.js';
import { checkOptionNames } from './names.js';
import { finish, type Pausable, throwIfAborted } from './pausable.js';
import { checkWorkers } from './threads.js';

export const BACKENDS = ['reference', 'wasm', 'webgpu'] as const;
export type Backend = (typeof BACKENDS)[number];

export interface ThreadOptions {
  /** The most threads that WASM may use, the caller's among them. By default, one a core, up to 16. */
  workers?: number | undefined;
}

/** What every one-call function accepts. */
export interface Options extends ThreadOptions {
  /** A named backend runs or throws. The default, `auto`, takes the fastest one available. */
  backend?: Backend | 'auto' | undefined;
  /** The device for the `webgpu` backend, in place of Trefoil's own. */
  device?: GPUDevice | undefined;
  signal?: AbortSignal | undefined;
  /** Told which backend runs, before it does. */
  onBackend?: ((backend: Backend) => void) | undefined;
}

/** Loading is apart from running, so that `onBackend` hears only of a backend that is there. */
export interface BackendLoaders<Job, Result> {
  reference(): Promise<(job: Job) => Pausable<Result>>;
  wasm(): Promise<(job: Job) => Pausable<Result>>;
  webgpu(): Promise<(job: Job) => Result | Promise<Result>>;
}

const OPTION_NAMES = ['backend', 'device', 'workers', 'signal', 'onBackend'];
const CHOICES = ['auto', ...BACKENDS] as const;

const FAULTS: readonly ErrorCode[] = [
  'limit-exceeded',
  'out-of-memory',
  'device-lost',
  'gpu-validation',
  'gpu-internal',
];

/** Below this many milliseconds on the CPU no GPU is quicker, so no times are kept. */
const LEAST_TIMED_MS = 0.05;

/** Whether another backend may succeed where this error ended one. Engines differ in the shaders that they accept. */
export function isBackendFault(error: unknown): error is TrefoilError {
  return error instanceof TrefoilError && FAULTS.includes(error.code);
}

export function isUnavailable(error: unknown): error is TrefoilError {
  return error instanceof TrefoilError && error.code === 'backend-unavailable';
}

export function checkDevice(device: GPUDevice): void {
  if (typeof device?.createComputePipeline !== 'function')
    throw invalidArgument('device', device, 'a GPUDevice');
}

export function checkOptions(options: Options): void {
  checkOptionNames(options, OPTION_NAMES);
  const { backend = 'auto', device, workers, signal, onBackend } = options;
  checkChoice('backend', backend, CHOICES);
  if (device !== undefined) checkDevice(device);
  checkWorkers(workers);
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    throw invalidArgument('signal', signal, 'an AbortSignal');
  }
  if (onBackend !== undefined && typeof onBackend !== 'function') {
    throw invalidArgument('onBackend', onBackend, 'a function');
  }
}

/** Calls that overlap slow each other, so their times say nothing of a backend. */
const calls = { running: 0, begun: 0 };

async function timed<Result>(run: () => Result | Promise<Result>): Promise<[Result, number | undefined]> {
  const [isAlone, number, start] = [calls.running++ === 0, ++calls.begun, performance.now()];
  try {
    const result = await run();
    return [result, isAlone && number === calls.begun ? performance.now() - start : undefined];
  } finally {
    calls.running--;
  }
}

/** Runs the backend that the options name or, for `auto`, the quickest, and the next if that is missing or has a fault. */
export async function runOnBackend<Job, Result>(
  options: Options,
  estimate: Estimate,
  loaders: BackendLoaders<Job, Result>,
  job: Job,
): Promise<Result> {
  checkOptions(options);
  const { backend = 'auto', device, signal, onBackend } = options;
  const onCpu: Backend[] = estimate.cpu === 'wasm' ? ['wasm', 'reference'] : ['reference'];
  const chooser = chooserOf(device);
  const isTimed = estimate.cpuMs >= LEAST_TIMED_MS;
  const usesGpu = backend === 'auto' && isTimed && chooser.choose(estimate) === 'gpu';
  const fastestFirst: Backend[] = usesGpu ? ['webgpu', ...onCpu] : onCpu;

  let failure: unknown;
  for (const candidate of backend === 'auto' ? fastestFirst : [backend]) {
    const isGpu = candidate === 'webgpu';
    try {
      throwIfAborted(signal);
      const run = await loaders[candidate]();
      onBackend?.(candidate);
      throwIfAborted(signal);
      const work = (): Result | Promise<Result> =>
        isGpu ? (run(job) as Promise<Result>) : finish(run(job) as Pausable<Result>, signal);
      if (!isGpu && !(isTimed && candidate === onCpu[0])) return await work();
      const [result, ms] = await timed(work);
      chooser.record(estimate, isGpu ? 'gpu' : 'cpu', ms);
      return result;
    } catch (thrown) {
      const error = withMemoryCode(thrown);
      if (!isUnavailable(error) && !isBackendFault(error)) throw error;
      if (isGpu) chooser.recordFault(estimate, error.code);
      failure = error;
    }
  }
  throw failure;
}
