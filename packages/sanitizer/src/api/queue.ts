import { type Buffer, bytesOf, rangeOf } from './buffer.js';
import { CommandBuffer } from './commands.js';
import { type Context, need, stateOf } from './context.js';
import { operationError } from './errors.js';
import { boxIn, copyRows, rowsIn } from './texel-copies.js';
import { extentOf, type Texture } from './texture.js';

export class Queue {
  label = '';
  readonly #context: Context;

  constructor(context: Context) {
    this.#context = context;
  }

  submit(buffers: Iterable<CommandBuffer>): void {
    const context = this.#context;
    const recordings = context.attempt('submit', () =>
      [...buffers].map((buffer) => {
        const recording = stateOf(context, 'the command buffer', buffer, CommandBuffer);
        need(!recording.isSubmitted, 'the command buffer was submitted before');
        recording.isSubmitted = true;
        for (const used of recording.used) used.checkAvailable();
        return recording;
      }),
    );
    if (!recordings || context.isLost) return;
    const problems = Promise.all(
      recordings.flatMap(({ pipelines }) => [...pipelines].map(({ problem }) => problem)),
    );
    const problem = problems.then((all) => all.find(Boolean));
    context.report(problem);
    context.enqueue(async () => {
      if (await problem) return;
      for (const command of recordings.flatMap(({ commands }) => commands.splice(0))) await command();
    });
  }

  /** The caller may change its data as soon as the call returns. */
  #write(bytes: Uint8Array, write: (bytes: Uint8Array) => void): void {
    if (this.#context.isIdle) {
      write(bytes);
    } else {
      const copy = bytes.slice();
      this.#context.enqueue(() => write(copy));
    }
  }

  writeBuffer(
    buffer: Buffer,
    offset: number,
    data: AllowSharedBufferSource,
    start?: number,
    count?: number,
  ): void {
    const bytes = bytesOf(data, start, count);
    if (bytes.length % 4 !== 0)
      throw operationError(`writeBuffer is given ${bytes.length} bytes, which is no multiple of 4`);
    this.#context.attempt('writeBuffer', () => {
      const written = rangeOf(this.#context, buffer, 'COPY_DST', offset, bytes.length, 4);
      buffer.checkAvailable();
      this.#write(bytes, (own) => written().set(own));
    });
  }

  writeTexture(
    target: GPUTexelCopyTextureInfo,
    data: AllowSharedBufferSource,
    layout: GPUTexelCopyBufferLayout,
    size: GPUExtent3D,
  ): void {
    this.#context.attempt('writeTexture', () => {
      const [sizes, all, offset] = [extentOf(size), bytesOf(data), layout.offset ?? 0];
      const box = boxIn(this.#context, target, 'COPY_DST', sizes);
      (target.texture as unknown as Texture).checkAvailable();
      const rows = rowsIn(layout, box, sizes, (length) => {
        need(
          offset + length <= all.length,
          `${length} bytes from ${offset} do not fit in the data, which has ${all.length}`,
        );
        return () => all.subarray(offset, offset + length);
      });
      this.#write(rows.bytes(), (own) => copyRows(box, { ...rows, bytes: () => own }, sizes, box.texelBytes));
    });
  }

  copyExternalImageToTexture(): never {
    throw this.#context.unsupported('copyExternalImageToTexture: use writeTexture');
  }

  onSubmittedWorkDone(): Promise<void> {
    return this.#context.finished();
  }
}
