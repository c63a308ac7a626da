// Whether `auto` takes the GPU. A package's costs are those of one machine, so timed calls correct them for this one.

import type { ErrorCode } from './errors.js';

/** What a call is expected to take on each backend once that is warm, in milliseconds, with its transfers. */
export interface Costs extends Record<'reference' | 'wasm' | 'webgpu', number> {
  /** Calls of one kind run the same shaders. */
  kind: string;
  /** What the kind's first call on a device takes more, for its shaders and buffers. */
  compileMs: number;
  /** False where the call only prepares the work that the costs are of. */
  isTimed?: boolean;
}

/** In milliseconds a byte, and a call, on an H100 and its host. */
export const TRANSFER = {
  copyMs: 1.6e-7,
  /** The first touch of a new array. */
  newMemoryMs: 6e-7,
  uploadMs: 2.7e-7,
  downloadMs: 2.7e-7,
  gpuCallMs: 0.6,
} as const;

/** Loading WebGPU and opening a device. */
const OPEN_MS = 400;

/** The least of the last few times counts, since noise only adds. */
const KEPT_TIMES = 3;

/** A side that was slower than expected is tried again once the other has lost this many of its calls' time. */
const RETRY_CALLS = 20;

export type Side = 'cpu' | 'gpu';

/** Of calls that are alike in kind and size. */
interface Account {
  /** Each time over the expected one. */
  ratios: Record<Side, number[]>;
  /** What the side that was passed over might have saved since its last call. */
  regretMs: number;
  /** For a limit of the device. */
  isTooLarge: boolean;
}

function expectedOf({ reference, wasm, webgpu }: Costs, side: Side): number {
  return side === 'gpu' ? webgpu : Math.min(reference, wasm);
}

/** The books of one device. */
export class Ledger {
  /** There is no hardware adapter, so `auto` need not look again. */
  #isMissing = false;
  /** A device that has worked is missing only for now. */
  #hasWorked = false;
  /** A caller who hands over a device means to use it, so its first calls need not pay for their shaders. */
  #isEager: boolean;
  readonly #compiled = new Set<string>();
  /** For each kind that is not compiled, what a ready GPU would have saved so far. */
  readonly #savingsMs = new Map<string, number>();
  readonly #accounts = new Map<string, Account>();

  constructor(isEager: boolean) {
    this.#isEager = isEager;
  }

  /** One call seldom repays a start, but many do: the GPU is started once the savings would have paid for it. */
  choose(costs: Costs): Side {
    if (this.#isMissing || costs.webgpu === Number.POSITIVE_INFINITY) return 'cpu';
    const account = this.#accountOf(costs);
    if (account.isTooLarge) return 'cpu';
    const [cpu, gpu] = (['cpu', 'gpu'] as const).map((side) => {
      const ratios = account.ratios[side];
      return expectedOf(costs, side) * (ratios.length > 0 ? Math.min(...ratios) : 1);
    });
    if (!this.#compiled.has(costs.kind)) {
      if (gpu >= cpu) return 'cpu';
      const savingsMs = (this.#savingsMs.get(costs.kind) ?? 0) + cpu - gpu;
      this.#savingsMs.set(costs.kind, savingsMs);
      const startMs = costs.compileMs + (this.#compiled.size > 0 ? 0 : OPEN_MS);
      return this.#isEager || savingsMs > startMs ? 'gpu' : 'cpu';
    }

    const [better, other] = gpu < cpu ? (['gpu', 'cpu'] as const) : (['cpu', 'gpu'] as const);
    const hopeMs = Math.max(0, Math.min(cpu, gpu) - expectedOf(costs, other));
    // A first time may be of cold code and new memory, so it is soon checked.
    const patience = account.ratios[other].length < KEPT_TIMES ? 1 : RETRY_CALLS;
    account.regretMs += hopeMs;
    if (account.regretMs <= patience * Math.abs(cpu - gpu) || hopeMs === 0) return better;
    account.regretMs = 0;
    return other;
  }

  /** `ms` is left out if other calls ran meanwhile. */
  record(costs: Costs, side: Side, ms: number | undefined): void {
    if (side === 'gpu') this.#accountOf(costs).isTooLarge = this.#isMissing = false;
    if (side === 'gpu' && !this.#compiled.has(costs.kind)) {
      this.#hasWorked = true;
      this.#compiled.add(costs.kind);
    } else if (ms !== undefined && costs.isTimed !== false && Number.isFinite(costs.webgpu)) {
      const ratios = this.#accountOf(costs).ratios[side];
      if (ratios.push(ms / expectedOf(costs, side)) > KEPT_TIMES) ratios.shift();
    }
  }

  /** After a passing fault the GPU must earn its start anew, so that a failing one is not tried on every call. */
  recordFault(costs: Costs, code: ErrorCode): void {
    if (code === 'limit-exceeded') {
      this.#accountOf(costs).isTooLarge = true;
      return;
    }
    this.#isMissing = code === 'backend-unavailable' && !this.#hasWorked;
    this.#isEager = false;
    this.#compiled.clear();
    this.#savingsMs.clear();
  }

  #accountOf({ kind, wasm, webgpu }: Costs): Account {
    const key = `${kind} ${Math.round(2 * Math.log2(wasm))} ${Math.round(Math.log2(webgpu))}`;
    let account = this.#accounts.get(key);
    if (!account) {
      account = { ratios: { cpu: [], gpu: [] }, regretMs: 0, isTooLarge: false };
      this.#accounts.set(key, account);
    }
    return account;
  }
}

let own: Ledger | undefined;
const others = new WeakMap<GPUDevice, Ledger>();

/** Of a caller's device, or of Trefoil's own. */
export function ledgerOf(device: GPUDevice | undefined): Ledger {
  own ??= new Ledger(false);
  if (device && !others.has(device)) others.set(device, new Ledger(true));
  return (device && others.get(device)) ?? own;
}
