import type { AsyncLocalStorage } from 'node:async_hooks';
import { elementTypeOf, type NumericArray, STORED_ARRAYS, type StoredType } from '@trefoil/core';
import {
  checkDevice,
  copyRange,
  nodeModule,
  refusal,
  throwIfAborted,
  unlessAborted,
  viewOf,
} from '@trefoil/core/internal';
import { poolOf } from './buffer-pool.js';
import { ErrorWatch } from './error-watch.js';
import { perDevice } from './per-device.js';
import { noteShortage, reclaimMemory, releaseBuffers } from './release.js';
import { Staging, type Transfer } from './staging.js';
import { STORAGE_USAGE } from './usage.js';

/** Sessions that run one after another. A session that another may wait for must be in another line. */
interface Line {
  staging: Staging;
  /** Settles when the sessions asked for so far have ended. */
  turn: Promise<unknown>;
}

/** The lines are Trefoil's own, the caller's, and one for each depth of the caller's sessions within sessions. */
const linesOf = perDevice((): Line[] => []);

const hooks = nodeModule<{ AsyncLocalStorage: typeof AsyncLocalStorage }>('node:async_hooks');
/** The caller's sessions around the running code. A page cannot know them. */
const enclosing = hooks && new hooks.AsyncLocalStorage<readonly Session[]>();

type Run = <Result>(
  device: GPUDevice,
  work: (session: Session) => Promise<Result>,
  signal?: AbortSignal,
) => Promise<Result>;

/** As `Session.run`, for Trefoil's own functions. Their work waits for no other session, so any can wait for them. */
export let runSession: Run;

export interface UploadRange {
  /** The type to store; by default the array's own, widened to 32 bits. */
  type?: StoredType | undefined;
  start?: number | undefined;
  count?: number | undefined;
}

/** The first bytes of a buffer. */
export type ReadPart = readonly [buffer: GPUBuffer, byteLength: number];

/** The parts of one download start where any typed array can. */
const PART_ALIGNMENT = 8;

/** The use of a device for one job: pooled buffers, fast transfers, and errors as rejections. Await each step. */
export class Session {
  readonly device: GPUDevice;
  readonly #signal: AbortSignal | undefined;
  readonly #watch: ErrorWatch;
  readonly #staging: Staging;
  readonly #leased: GPUBuffer[] = [];
  #hasEnded = false;
  #pacedWork: Promise<unknown> | undefined;

  static {
    runSession = (device, work, signal) => Session.#runInLine(0, device, work, signal);
  }

  private constructor(device: GPUDevice, staging: Staging, signal: AbortSignal | undefined) {
    this.device = device;
    this.#staging = staging;
    this.#signal = signal;
    this.#watch = new ErrorWatch(device, signal);
  }

  /** Runs `work` once your earlier sessions on the device have ended. It may call any of Trefoil's functions. */
  static async run<Result>(
    device: GPUDevice,
    work: (session: Session) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const outer = enclosing?.getStore()?.filter((session) => !session.#hasEnded) ?? [];
    const depth = outer.filter((session) => session.device === device).length;
    const workWithin = (session: Session): Promise<Result> =>
      enclosing ? enclosing.run([...outer, session], work, session) : work(session);
    return Session.#runInLine(1 + depth, device, workWithin, signal);
  }

  static async #runInLine<Result>(
    number: number,
    device: GPUDevice,
    work: (session: Session) => Promise<Result>,
    signal: AbortSignal | undefined,
  ): Promise<Result> {
    checkDevice(device);
    const lines = linesOf(device);
    lines[number] ??= { staging: new Staging(device), turn: Promise.resolve() };
    const { staging, turn: before } = lines[number];
    const result = unlessAborted(before, signal).then(() => new Session(device, staging, signal).#run(work));
    // One that is aborted while it waits ends before its predecessor.
    const waitForEarlier = (): Promise<unknown> => before;
    lines[number].turn = result.then(waitForEarlier, waitForEarlier);
    return result;
  }

  /** A buffer of at least `size` bytes until the session ends. It is not cleared. */
  buffer(label: string, size: number, usage: number = STORAGE_USAGE): GPUBuffer {
    const buffer = this.guard(() => poolOf(this.device).take(label, size, usage));
    this.#leased.push(buffer);
    return buffer;
  }

  /** Runs synchronous WebGPU calls so that their errors reject this session. */
  guard<Result>(work: () => Result): Result {
    this.#checkOpen();
    return this.#watch.guard(work);
  }

  /** Awaits something slow, such as a shader's compilation, unless the signal aborts first. */
  wait<Result>(promise: Promise<Result>): Promise<Result> {
    return unlessAborted(promise, this.#signal);
  }

  submit(label: string, encode: (encoder: GPUCommandEncoder) => void): void {
    this.guard(() => {
      const encoder = this.device.createCommandEncoder({ label });
      encode(encoder);
      this.device.queue.submit([encoder.finish()]);
    });
  }

  /** Submitted work cannot be recalled. With a signal, this waits for all that came before the previous `pace`. */
  async pace(): Promise<void> {
    if (!this.#signal) return;
    const earlier = this.#pacedWork;
    this.#pacedWork = this.device.queue.onSubmittedWorkDone();
    this.#pacedWork.catch(() => {});
    if (earlier) await this.#watch.settle(earlier);
  }

  /** Copies elements of `values` to the start of `buffer`. The rest of a last, partial word is overwritten too. */
  async upload(buffer: GPUBuffer, values: NumericArray, range: UploadRange = {}): Promise<void> {
    const { type = elementTypeOf(values), start = 0, count = values.length - start } = range;
    const bytes = STORED_ARRAYS[type].BYTES_PER_ELEMENT;
    const transfer = this.#transfer(buffer, 0, count * bytes);
    return this.#staging.upload(transfer, (piece, byteOffset) => {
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
    await this.#staging.read(this.#transfer(buffer, byteOffset, bytes.length), bytes);
    await this.#watch.check();
  }

  /** Several buffers in one download, which costs one round trip. The results are views of one ArrayBuffer. */
  async readAll<Name extends string>(
    parts: Record<Name, ReadPart>,
  ): Promise<Record<Name, Uint8Array<ArrayBuffer>>> {
    let total = 0;
    const places = Object.entries<ReadPart>(parts).map(([name, [buffer, byteLength]]) => {
      const start = total;
      total += Math.ceil(byteLength / PART_ALIGNMENT) * PART_ALIGNMENT;
      return { name, buffer, byteLength, start };
    });
    const packed = this.buffer('the download', total);
    this.submit('pack the download', (encoder) => {
      for (const { buffer, byteLength, start } of places)
        encoder.copyBufferToBuffer(buffer, 0, packed, start, Math.ceil(byteLength / 4) * 4);
    });
    const bytes = await this.read(packed, total);
    return Object.fromEntries(
      places.map(({ name, byteLength, start }) => [name, new Uint8Array(bytes, start, byteLength)]),
    ) as Record<Name, Uint8Array<ArrayBuffer>>;
  }

  /** Waits for all submitted work. */
  async finish(): Promise<void> {
    await this.#watch.settle(this.device.queue.onSubmittedWorkDone());
    await this.#watch.check();
  }

  /** Work that outlived its session would use the buffers of the next. */
  #checkOpen(): void {
    throwIfAborted(this.#signal);
    if (this.#hasEnded) throw refusal('this session has ended');
  }

  #transfer(buffer: GPUBuffer, byteOffset: number, byteLength: number): Transfer {
    this.#checkOpen();
    return { buffer, byteOffset, byteLength: Math.ceil(byteLength / 4) * 4, watch: this.#watch };
  }

  async #run<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    const pool = poolOf(this.device);
    throwIfAborted(this.#signal);
    try {
      await reclaimMemory(this.device, this.#watch);
      const result = await work(this);
      this.#hasEnded = true;
      await this.#watch.check();
      for (const buffer of this.#leased) pool.give(buffer);
      return result;
    } catch (error) {
      this.#hasEnded = true;
      // Any of these may be invalid, and must not reach a later session.
      this.#staging.reset();
      releaseBuffers(this.device, this.#leased);
      const cause: unknown = await this.#watch.check().then(
        () => error,
        (earlier) => earlier,
      );
      noteShortage(this.device, cause);
      throw cause;
    }
  }
}
