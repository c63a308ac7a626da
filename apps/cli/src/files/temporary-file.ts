// A new file that is removed unless it gets its final name, even if a signal ends the process.
import { closeSync, fchmodSync, fdatasync, fsync, openSync, renameSync, rmSync, write } from 'node:fs';
import { promisify } from 'node:util';
import { holdOpen, SLOW_TO_FREE_BYTES } from '../process/discard.js';
import { onInterrupt } from '../process/interrupt.js';
import { tellSupervisor } from '../process/supervisor.js';

/** A process cannot end during a write or a flush, so each is kept short. */
const STEP_BYTES = 2 ** 23;

export class TemporaryFile {
  readonly #path: string;
  readonly #release: () => Promise<void>;
  #descriptor: number | undefined;
  #written = 0;
  #flushed = 0;
  /** Gives its error, if any. */
  #flushing: Promise<unknown> = Promise.resolve();
  #letGo: (() => void) | undefined;

  constructor(path: string) {
    this.#path = path;
    tellSupervisor(path);
    this.#release = onInterrupt(() => this.#remove());
  }

  /** Synchronous, so that the file cannot appear after a signal's handler has looked for it. */
  create(mode: number | undefined): void {
    this.#descriptor = openSync(this.#path, 'wx', mode);
    if (mode !== undefined) fchmodSync(this.#descriptor, mode);
  }

  async write(bytes: Uint8Array, position: number): Promise<void> {
    const descriptor = this.#descriptor as number;
    for (let at = 0; at < bytes.length; ) {
      const length = Math.min(bytes.length - at, STEP_BYTES);
      const { bytesWritten } = await promisify(write)(descriptor, bytes, at, length, position + at);
      at += bytesWritten;
      this.#written += bytesWritten;
      if (this.#written > SLOW_TO_FREE_BYTES) this.#letGo ??= holdOpen(descriptor);
      if (this.#written - this.#flushed < STEP_BYTES) continue;
      await this.#finishFlush();
      this.#flushed = this.#written;
      this.#flushing = promisify(fdatasync)(descriptor).catch((error: unknown) => error);
    }
  }

  async rename(target: string): Promise<void> {
    await this.#finishFlush();
    await promisify(fsync)(this.#descriptor as number);
    this.#close();
    renameSync(this.#path, target);
  }

  /** Must be called, whatever happened. */
  async dispose(): Promise<void> {
    await this.#flushing;
    try {
      this.#remove();
      this.#close();
    } finally {
      this.#letGo?.();
      await this.#release();
    }
  }

  async #finishFlush(): Promise<void> {
    const error = await this.#flushing;
    if (error) throw error;
  }

  #close(): void {
    const descriptor = this.#descriptor;
    this.#descriptor = undefined;
    if (descriptor !== undefined) closeSync(descriptor);
  }

  #remove(): void {
    rmSync(this.#path, { force: true });
  }
}
