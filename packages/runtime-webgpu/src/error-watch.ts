import { type ErrorCode, messageOf, TrefoilError } from '@trefoil/core';
import { throwIfAborted, unlessAborted } from '@trefoil/core/internal';
import { perDevice } from './per-device.js';

/** Causes before consequences: a buffer that did not fit makes every later use of it invalid. */
const SCOPES: readonly [GPUErrorFilter, ErrorCode, string][] = [
  ['out-of-memory', 'out-of-memory', 'the GPU is out of memory'],
  ['internal', 'gpu-internal', 'the GPU driver failed'],
  ['validation', 'gpu-validation', 'WebGPU refused a command'],
];

/** A failed mapping can be reported just before the loss that caused it. */
const LOSS_GRACE_MS = 20;

const lossOf = perDevice((device) => {
  const loss: { info?: GPUDeviceLostInfo } = {};
  device.lost.then((info) => {
    loss.info = info;
  });
  return loss;
});

export function oneLine(message: string): string {
  return message.trim().replace(/\s*\n\s*/g, ' ');
}

/** WebGPU reports errors on the side and carries on with zeros. This turns them into rejections. */
export class ErrorWatch {
  readonly #device: GPUDevice;
  readonly #loss: { info?: GPUDeviceLostInfo };
  readonly #signal: AbortSignal | undefined;
  #pending: Promise<TrefoilError | undefined>[] = [];

  constructor(device: GPUDevice, signal?: AbortSignal) {
    this.#signal = signal;
    this.#device = device;
    this.#loss = lossOf(device);
  }

  /** Scopes stay open for synchronous work only, so on a caller's device they never catch the caller's errors. */
  guard<Result>(work: () => Result): Result {
    for (const [filter] of SCOPES.toReversed()) this.#device.pushErrorScope(filter);
    try {
      return work();
    } finally {
      for (const [, code, summary] of SCOPES) {
        const popped = this.#device
          .popErrorScope()
          .catch((cause: unknown) => ({ message: messageOf(cause) }));
        this.#pending.push(
          popped.then((error) =>
            error ? new TrefoilError(code, `${summary}: ${oneLine(error.message)}`) : undefined,
          ),
        );
      }
    }
  }

  /** Rejects with the first error of all guarded work so far. */
  async check(): Promise<void> {
    const errors = await Promise.all(this.#pending.splice(0));
    const { info } = this.#loss;
    if (info)
      throw new TrefoilError(
        'device-lost',
        `the GPU device was lost (${info.reason}): ${oneLine(info.message)}`,
      );
    const first = errors.find(Boolean);
    if (first) throw first;
  }

  /** Awaits a promise of WebGPU's, or the signal. */
  async settle<Result>(promise: Promise<Result>): Promise<Result> {
    try {
      return await unlessAborted(promise, this.#signal);
    } catch (cause) {
      throwIfAborted(this.#signal);
      return this.explain(cause);
    }
  }

  /** WebGPU's own exceptions say little, so this rejects with what caused one. */
  async explain(cause: unknown): Promise<never> {
    await new Promise((resolve) => setTimeout(resolve, LOSS_GRACE_MS));
    await this.check();
    // A mapping for which the host has no room.
    const [, code, summary] = SCOPES[cause instanceof RangeError ? 0 : 1];
    throw new TrefoilError(code, `${summary}: ${oneLine(messageOf(cause))}`, { cause });
  }
}
