import { elementTypeOf, type NumericArray, STORED_ARRAYS, type StoredType } from '@trefoil/core';
import { checkDevice, copyRange, throwIfAborted, viewOf } from '@trefoil/core/internal';
import { BufferPool } from './buffer-pool.js';
import { ErrorWatch } from './error-watch.js';
import { perDevice } from './per-device.js';
import { Staging, type Transfer } from './staging.js';
import { STORAGE_USAGE } from './usage.js';

const resourcesOf = perDevice((device) => ({
  pool: new BufferPool(device),
  staging: new Staging(device),
  /** Settles when the sessions asked for so far have ended. */
  turn: Promise.resolve() as Promise<unknown>,
}));

export interface UploadRange {
  /** The type to store; by default the array's own, widened to 32 bits. */
  type?: StoredType;
  start?: number;
  count?: number;
}

/** The use of a device for one job: pooled buffers, fast transfers, and errors as rejections. Await each step. */
export class Session {
  readonly device: GPUDevice;
  readonly #signal: AbortSignal | undefined;
  readonly #watch: ErrorWatch;
  readonly #leased: GPUBuffer[] = [];

  private constructor(device: GPUDevice, signal: AbortSignal | undefined) {
    this.device = device;
    this.#signal = signal;
    this.#watch = new ErrorWatch(device);
  }

  /** Runs `work` once the device's earlier sessions have ended; so `work` must not wait for another session. */
  static async run<Result>(
    device: GPUDevice,
    work: (session: Session) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    checkDevice(device);
    const resources = resourcesOf(device);
    const result = resources.turn.then(() => new Session(device, signal).#run(work));
    resources.turn = result.then(
      () => {},
      () => {},
    );
    return result;
  }

  /** A buffer of at least `size` bytes until the session ends. It is not cleared. */
  buffer(label: string, size: number, usage: number = STORAGE_USAGE): GPUBuffer {
    const buffer = this.guard(() => resourcesOf(this.device).pool.take(label, size, usage));
    this.#leased.push(buffer);
    return buffer;
  }

  /** Runs synchronous WebGPU calls so that their errors reject this session. */
  guard<Result>(work: () => Result): Result {
    return this.#watch.guard(work);
  }

  submit(label: string, encode: (encoder: GPUCommandEncoder) => void): void {
    throwIfAborted(this.#signal);
    this.guard(() => {
      const encoder = this.device.createCommandEncoder({ label });
      encode(encoder);
      this.device.queue.submit([encoder.finish()]);
    });
  }

  /** Copies elements of `values` to the start of `buffer`. The rest of a last, partial word is overwritten too. */
  upload(buffer: GPUBuffer, values: NumericArray, range: UploadRange = {}): Promise<void> {
    const { type = elementTypeOf(values), start = 0, count = values.length - start } = range;
    const bytes = STORED_ARRAYS[type].BYTES_PER_ELEMENT;
    const transfer = this.#transfer(buffer, 0, count * bytes);
    return resourcesOf(this.device).staging.upload(transfer, (piece, byteOffset) => {
      const done = byteOffset / bytes;
      copyRange(
        viewOf(type, piece, 0, Math.min(piece.byteLength / bytes, count - done)),
        values,
        start + done,
      );
    });
  }

  /** The bytes, but only if everything that led to them succeeded. */
  async read(buffer: GPUBuffer, byteLength: number, byteOffset = 0): Promise<ArrayBuffer> {
    const target = new Uint8Array(byteLength);
    await this.readInto(target, buffer, byteOffset);
    return target.buffer;
  }

  /** As `read`, into an array that is there already. */
  async readInto(target: ArrayBufferView, buffer: GPUBuffer, byteOffset = 0): Promise<void> {
    const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
    await resourcesOf(this.device).staging.read(this.#transfer(buffer, byteOffset, bytes.length), bytes);
    await this.#watch.check();
  }

  /** Waits for all submitted work. */
  async finish(): Promise<void> {
    await this.#watch.settle(this.device.queue.onSubmittedWorkDone());
    await this.#watch.check();
  }

  #transfer(buffer: GPUBuffer, byteOffset: number, byteLength: number): Transfer {
    return {
      buffer,
      byteOffset,
      byteLength: Math.ceil(byteLength / 4) * 4,
      watch: this.#watch,
      signal: this.#signal,
    };
  }

  async #run<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const { pool, staging } = resourcesOf(this.device);
    throwIfAborted(this.#signal);
    try {
      const result = await work(this);
      await this.#watch.check();
      for (const buffer of this.#leased) pool.give(buffer);
      return result;
    } catch (error) {
      // Any of these may be invalid, and must not reach a later session.
      for (const buffer of this.#leased) buffer.destroy();
      staging.reset();
      await this.#watch.check();
      throw error;
    }
  }
}
