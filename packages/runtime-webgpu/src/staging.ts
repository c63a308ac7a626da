import { TrefoilError } from '@trefoil/core';
import { copyInto } from '@trefoil/core/internal';
import type { ErrorWatch } from './error-watch.js';
import { BufferUsage, MapMode } from './usage.js';

/**
 * Reused buffers move data six to ten times faster than one `writeBuffer` or one new mapping: nothing is
 * allocated, and the host fills one while the device drains another. Each piece costs a submission and a
 * mapping, about 0.25 ms on an H100, so smaller ones are slower.
 */
const STAGE_BYTES = 8 * 2 ** 20;
const UPLOAD_STAGES = 3;
const READ_STAGES = 2;

/** Up to here `writeBuffer` is quicker than a mapping's round trip. */
const DIRECT_BYTES = 65536;

/** Fills `piece` with the bytes that start at `byteOffset`. Pieces begin at multiples of 256. */
export type PieceWriter = (piece: ArrayBuffer, byteOffset: number) => void;

export interface Transfer {
  buffer: GPUBuffer;
  byteOffset: number;
  /** A multiple of 4. */
  byteLength: number;
  watch: ErrorWatch;
}

/** One device's staging buffers, for one transfer at a time. Between transfers the upload stages are mapped. */
export class Staging {
  readonly #device: GPUDevice;
  readonly #stageBytes: number;
  readonly #uploadStages: GPUBuffer[] = [];
  readonly #uploadMappings: Promise<unknown>[] = [];
  readonly #readStages: GPUBuffer[] = [];
  #nextUpload = 0;

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#stageBytes = Math.min(STAGE_BYTES, device.limits.maxBufferSize);
  }

  async upload({ buffer, byteOffset, byteLength, watch }: Transfer, write: PieceWriter): Promise<void> {
    // Deno ends the process on an empty write.
    if (byteLength === 0) return;
    if (byteLength <= DIRECT_BYTES) {
      const piece = new ArrayBuffer(byteLength);
      write(piece, 0);
      watch.guard(() => this.#device.queue.writeBuffer(buffer, byteOffset, piece));
      return;
    }
    for (let done = 0; done < byteLength; done += this.#stageBytes) {
      const slot = this.#nextUpload++ % UPLOAD_STAGES;
      if (!this.#uploadStages[slot]) {
        watch.guard(() => {
          this.#uploadStages[slot] = this.#createStage(
            'upload stage',
            BufferUsage.MAP_WRITE | BufferUsage.COPY_SRC,
          );
          this.#uploadMappings[slot] = map(this.#uploadStages[slot], MapMode.WRITE);
        });
      }
      const stage = this.#uploadStages[slot];
      const size = Math.min(this.#stageBytes, byteLength - done);
      await watch.settle(this.#uploadMappings[slot]);
      try {
        write(stage.getMappedRange(0, size), done);
      } catch (cause) {
        await rethrow(cause, watch);
      }
      watch.guard(() => {
        stage.unmap();
        this.#copy(stage, 0, buffer, byteOffset + done, size);
        this.#uploadMappings[slot] = map(stage, MapMode.WRITE);
      });
    }
  }

  /** `bytes` may end within the transfer's last word. */
  async read({ buffer, byteOffset, byteLength, watch }: Transfer, bytes: Uint8Array): Promise<void> {
    const pieceCount = Math.ceil(byteLength / this.#stageBytes);
    const sizeOf = (piece: number): number =>
      Math.min(this.#stageBytes, byteLength - piece * this.#stageBytes);
    const request = (piece: number): Promise<unknown> =>
      watch.guard(() => {
        const slot = piece % READ_STAGES;
        this.#readStages[slot] ??= this.#createStage(
          'read stage',
          BufferUsage.MAP_READ | BufferUsage.COPY_DST,
        );
        this.#copy(buffer, byteOffset + piece * this.#stageBytes, this.#readStages[slot], 0, sizeOf(piece));
        return map(this.#readStages[slot], MapMode.READ, sizeOf(piece));
      });

    const mappings = Array.from({ length: Math.min(READ_STAGES, pieceCount) }, (_, piece) => request(piece));
    for (let piece = 0; piece < pieceCount; piece++) {
      const slot = piece % READ_STAGES;
      await watch.settle(mappings[slot]);
      const stage = this.#readStages[slot];
      const done = piece * this.#stageBytes;
      try {
        const mapped = new Uint8Array(stage.getMappedRange(0, sizeOf(piece)));
        copyInto(bytes, mapped.subarray(0, bytes.length - done), done);
      } catch (cause) {
        await rethrow(cause, watch);
      }
      stage.unmap();
      if (piece + READ_STAGES < pieceCount) mappings[slot] = request(piece + READ_STAGES);
    }
  }

  /** After a failure a stage may be invalid or half mapped, so all are made anew. */
  reset(): void {
    for (const stage of [...this.#uploadStages.splice(0), ...this.#readStages.splice(0)]) stage.destroy();
    this.#nextUpload = 0;
  }

  #createStage(label: string, usage: number): GPUBuffer {
    return this.#device.createBuffer({ label, size: this.#stageBytes, usage });
  }

  #copy(
    source: GPUBuffer,
    sourceOffset: number,
    target: GPUBuffer,
    targetOffset: number,
    size: number,
  ): void {
    const encoder = this.#device.createCommandEncoder({ label: 'transfer' });
    encoder.copyBufferToBuffer(source, sourceOffset, target, targetOffset, size);
    this.#device.queue.submit([encoder.finish()]);
  }
}

/** A loss takes a stage's mapping away, and may be reported only afterwards. */
function rethrow(cause: unknown, watch: ErrorWatch): Promise<never> {
  return cause instanceof TrefoilError ? Promise.reject(cause) : watch.explain(cause);
}

/** A mapping that may be awaited much later or never, without counting as an unhandled rejection. */
function map(stage: GPUBuffer, mode: number, size = stage.size): Promise<unknown> {
  const mapping = stage.mapAsync(mode, 0, size);
  mapping.catch(() => {});
  return mapping;
}
