// How `auto` chooses. Estimates say when the GPU is worth a try, and then the times of real calls decide.
import type { ErrorCode } from './errors.js';
import { sharedMs } from './threads.js';

/** What a call is expected to take once its backend is warm, with its transfers. */
export interface Estimate {
  /** Calls of one kind run the same shaders. */
  kind: string;
  /** The backend for the CPU. */
  cpu: 'reference' | 'wasm';
  cpuMs: number;
  gpuMs: number;
  /** Where the call only prepares the work, so that its time says nothing. */
  isUntimed?: boolean;
}

const SIDES = ['cpu', 'gpu'] as const;
type Side = (typeof SIDES)[number];

/** On fewer elements, plain loops end before a call into WASM does. */
export const WASM_FROM_ELEMENTS = 128;

/** No call on a GPU is quicker. This and the two rates are those of an H100 and its host. */
const GPU_CALL_MS = 0.6;
const MS_PER_BYTE = { copy: 1.6e-7, transfer: 2.7e-7 };

/** To open a device and compile a kind's shaders. */
const START_MS = 500;

/** A side's first calls meet cold code and new memory, so it takes this many to know its time. */
const TRIALS = 3;

/** Times are forgotten once calls have taken this many times the slower side's, so new trials cost at most 3%. */
const MEMORY = 100;

/** Of a call that moves `bytes` in and out, and whose kernels take one WASM thread `kernelMs`. */
export function estimate(
  kind: string,
  work: { elements: number; bytes: number; kernelMs: number },
  workers: number | undefined,
): Estimate {
  return {
    kind: `${kind} ${workers}`,
    cpu: work.elements < WASM_FROM_ELEMENTS ? 'reference' : 'wasm',
    cpuMs: work.bytes * MS_PER_BYTE.copy + sharedMs(work.kernelMs, workers),
    gpuMs: work.bytes * MS_PER_BYTE.transfer + GPU_CALL_MS,
  };
}

/** Of calls that are alike in kind and size. `least` is a time over its estimate, and noise only adds to that. */
interface Times extends Record<Side, { calls: number; least: number }> {
  totalMs: number;
  /** For a limit of the device. */
  isTooLarge?: boolean;
}

/** Chooses for the calls on one device. */
export class Chooser {
  /** There is no hardware adapter, so `auto` need not look again. */
  #isMissing = false;
  #hasWorked = false;
  /** What a ready GPU would have saved on each kind so far. It is started once that would have paid for it. */
  readonly #savedMs = new Map<string, number>();
  readonly #times = new Map<string, Times>();
  #startMs: number;

  /** A caller who hands over a device means to use it, so its start counts as free. */
  constructor(isGiven: boolean) {
    this.#startMs = isGiven ? 0 : START_MS;
  }

  choose(call: Estimate): Side {
    const times = this.#timesOf(call);
    if (this.#isMissing || times.isTooLarge) return 'cpu';
    const savedMs = this.#savedMs.get(call.kind) ?? 0;
    const isStarted = savedMs > this.#startMs;
    // A side that is still on trial gets the benefit of the doubt.
    const [cpuMs, gpuMs] = SIDES.map((side) => {
      const { calls, least } = times[side];
      return call[`${side}Ms`] * (calls < TRIALS ? Math.min(least, isStarted ? 0.5 : 1) : least);
    });
    if (!(gpuMs < cpuMs)) return 'cpu';
    this.#savedMs.set(call.kind, savedMs + cpuMs - gpuMs);
    return savedMs + cpuMs - gpuMs > this.#startMs ? 'gpu' : 'cpu';
  }

  /** `ms` is left out if other calls ran meanwhile. */
  record(call: Estimate, side: Side, ms: number | undefined): void {
    const times = this.#timesOf(call);
    if (side === 'gpu') {
      [this.#hasWorked, this.#isMissing, times.isTooLarge] = [true, false, false];
      this.#savedMs.set(call.kind, Number.POSITIVE_INFINITY);
    }
    if (ms === undefined || call.isUntimed) return;
    times[side] = {
      calls: times[side].calls + 1,
      least: Math.min(times[side].least, ms / call[`${side}Ms`]),
    };
    times.totalMs += ms;
    const slowerMs = Math.max(
      ...SIDES.map((own) => call[`${own}Ms`] * (times[own].calls ? times[own].least : 1)),
    );
    if (times.totalMs > MEMORY * slowerMs) this.#times.delete(keyOf(call));
  }

  /** After a passing fault the GPU must earn its start anew, so that a failing one is not tried on every call. */
  recordFault(call: Estimate, code: ErrorCode): void {
    if (code === 'limit-exceeded') {
      this.#timesOf(call).isTooLarge = true;
      return;
    }
    this.#isMissing = code === 'backend-unavailable' && !this.#hasWorked;
    this.#startMs = START_MS;
    this.#savedMs.clear();
  }

  #timesOf(call: Estimate): Times {
    const untried = { calls: 0, least: Number.POSITIVE_INFINITY };
    const key = keyOf(call);
    const times = this.#times.get(key) ?? { cpu: untried, gpu: untried, totalMs: 0 };
    this.#times.set(key, times);
    return times;
  }
}

function keyOf({ kind, cpuMs, gpuMs }: Estimate): string {
  return `${kind} ${Math.round(2 * Math.log2(cpuMs))} ${Math.round(Math.log2(gpuMs))}`;
}

const own = new Chooser(false);
const others = new WeakMap<GPUDevice, Chooser>();

/** Of a caller's device, or of Trefoil's own. */
export function chooserOf(device: GPUDevice | undefined): Chooser {
  if (device && !others.has(device)) others.set(device, new Chooser(true));
  return (device && others.get(device)) ?? own;
}
