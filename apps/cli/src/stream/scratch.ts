// Room on disk for what must be read twice, or out of order.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, statfsSync, unlinkSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, TrefoilError } from '@trefoil/core';
import { holdOpen, SLOW_TO_FREE_BYTES } from '../process/discard.js';
import { onInterrupt } from '../process/interrupt.js';

function noRoom(purpose: string, why: string, cause?: unknown): TrefoilError {
  const message = `${purpose} takes a temporary file in ${tmpdir()}, but ${why}; set TMPDIR to another folder`;
  return new TrefoilError('limit-exceeded', message, { cause });
}

/** Fills `target`. Synchronous, as the reads may be many and short. */
export function readAt(descriptor: number, target: Uint8Array, position: number): void {
  for (let at = 0; at < target.length; ) {
    const count = readSync(descriptor, target, at, target.length - at, position + at);
    if (count === 0) throw new TrefoilError('invalid-file', 'it became shorter while it was read');
    at += count;
  }
}

/** A file with no name, so that nothing is left however the process ends. */
export class Scratch {
  readonly descriptor: number;
  size = 0;
  readonly #purpose: string;
  #letGo: (() => void) | undefined;

  private constructor(descriptor: number, purpose: string) {
    this.descriptor = descriptor;
    this.#purpose = purpose;
  }

  /** Refuses at once if the disk lacks room for `bytes`. */
  static async create(purpose: string, bytes = 0): Promise<Scratch> {
    // Puts a signal off until the file has lost its name.
    const release = onInterrupt(() => {});
    try {
      const { bavail, bsize } = statfsSync(tmpdir());
      if (bavail * bsize < bytes) throw new Error(`it needs ${bytes} bytes and ${bavail * bsize} are free`);
      const path = join(tmpdir(), `trefoil-${randomUUID()}.tmp`);
      const descriptor = openSync(path, 'wx+', 0o600);
      unlinkSync(path);
      return new Scratch(descriptor, purpose);
    } catch (cause) {
      throw noRoom(purpose, messageOf(cause), cause);
    } finally {
      await release();
    }
  }

  write(bytes: Uint8Array, position: number = this.size): void {
    try {
      for (let at = 0; at < bytes.length; )
        at += writeSync(this.descriptor, bytes, at, bytes.length - at, position + at);
    } catch (cause) {
      throw noRoom(this.#purpose, messageOf(cause), cause);
    }
    this.size = Math.max(this.size, position + bytes.length);
    if (this.size > SLOW_TO_FREE_BYTES) this.#letGo ??= holdOpen(this.descriptor);
  }

  close(): void {
    closeSync(this.descriptor);
    this.#letGo?.();
  }
}
