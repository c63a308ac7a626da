/// <reference types="@webgpu/types" preserve="true" />
import { checkChoice, checkInteger, checkOptionNames } from './arguments.js';
import { invalidArgument, messageOf, TrefoilError } from './errors.js';
import { giveUpOnGpu } from './gpu-start.js';

export const BACKENDS = ['reference', 'wasm', 'webgpu'] as const;
export type Backend = (typeof BACKENDS)[number];

/** What every one-call function accepts. */
export interface Options {
  /** A named backend runs or throws. The default, `auto`, takes the fastest one available. */
  backend?: Backend | 'auto';
  /** The device for the `webgpu` backend, in place of Trefoil's own. */
  device?: GPUDevice;
  /** The most threads that the `wasm` backend may use. It uses one. */
  workers?: number;
  signal?: AbortSignal;
  /** Told which backend runs, before it does. */
  onBackend?: (backend: Backend) => void;
}

/** Loading is apart from running, so that `auto` passes over a missing backend but never over a failure. */
export type BackendLoaders<Job, Result> = Record<
  Backend,
  () => Promise<(job: Job) => Result | Promise<Result>>
>;

const OPTION_NAMES = ['backend', 'device', 'workers', 'signal', 'onBackend'];
const CHOICES = ['auto', ...BACKENDS] as const;

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) {
    throw new TrefoilError('aborted', `the call was aborted: ${messageOf(signal.reason)}`, {
      cause: signal.reason,
    });
  }
}

export function isUnavailable(error: unknown): error is TrefoilError {
  return error instanceof TrefoilError && error.code === 'backend-unavailable';
}

export function checkDevice(device: GPUDevice): void {
  if (typeof device?.createComputePipeline !== 'function')
    throw invalidArgument('device', device, 'a GPUDevice');
}

function checkOptions(options: Options): void {
  checkOptionNames(options, OPTION_NAMES);
  const { backend = 'auto', device, workers, signal, onBackend } = options;
  checkChoice('backend', backend, CHOICES);
  if (device !== undefined) checkDevice(device);
  if (workers !== undefined) checkInteger('workers', workers, 0, 1024);
  if (signal !== undefined && typeof signal?.aborted !== 'boolean') {
    throw invalidArgument('signal', signal, 'an AbortSignal');
  }
  if (onBackend !== undefined && typeof onBackend !== 'function') {
    throw invalidArgument('onBackend', onBackend, 'a function');
  }
}

/** Runs the backend that the options name or, for `auto`, the first of `fastestFirst` that loads. */
export async function runOnBackend<Job, Result>(
  options: Options,
  fastestFirst: readonly Backend[],
  loaders: BackendLoaders<Job, Result>,
  job: Job,
): Promise<Result> {
  checkOptions(options);
  const { backend = 'auto', signal, onBackend } = options;
  throwIfAborted(signal);
  let missing: unknown;
  for (const candidate of backend === 'auto' ? fastestFirst : [backend]) {
    const run = await loaders[candidate]().catch((error: unknown) => {
      if (!isUnavailable(error)) throw error;
      if (backend === 'auto' && candidate === 'webgpu' && !options.device) giveUpOnGpu();
      missing = error;
    });
    if (!run) continue;
    onBackend?.(candidate);
    throwIfAborted(signal);
    return run(job);
  }
  throw missing;
}

function isTooLarge(error: unknown): boolean {
  return error instanceof TrefoilError && (error.code === 'limit-exceeded' || error.code === 'out-of-memory');
}

/** As `runOnBackend`, but under `auto` a job that one backend has no room for goes to the next. */
export async function runWhereItFits<Job, Result>(
  options: Options,
  fastestFirst: readonly Backend[],
  loaders: BackendLoaders<Job, Result>,
  job: Job,
): Promise<{ result: Result; backend: Backend }> {
  checkOptions(options);
  let backend = fastestFirst[0];
  const onBackend = (chosen: Backend): void => {
    backend = chosen;
    options.onBackend?.(chosen);
  };
  try {
    return { result: await runOnBackend({ ...options, onBackend }, fastestFirst, loaders, job), backend };
  } catch (error) {
    const others = fastestFirst.slice(fastestFirst.indexOf(backend) + 1);
    if ((options.backend ?? 'auto') !== 'auto' || !isTooLarge(error) || others.length === 0) throw error;
    return runWhereItFits(options, others, loaders, job);
  }
}
