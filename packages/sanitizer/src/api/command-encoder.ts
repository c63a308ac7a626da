import { type Buffer, rangeOf } from './buffer.js';
import { CommandBuffer, Encoder, QuerySet, Recording } from './commands.js';
import { ComputePassEncoder } from './compute-pass.js';
import { type Context, need, stateOf } from './context.js';
import { type Box, boxIn, copyRows, type Rows, rowsIn } from './texel-copies.js';
import { extentOf, type Texture } from './texture.js';

export class CommandEncoder extends Encoder {
  readonly #context: Context;
  readonly #recording: Recording;

  constructor(context: Context, label: string | undefined) {
    super(label);
    this.#context = context;
    this.#recording = new Recording(context, this);
  }

  beginComputePass(descriptor: GPUComputePassDescriptor = {}): ComputePassEncoder {
    return new ComputePassEncoder(this.#context, this.#recording, this, descriptor);
  }

  beginRenderPass(): never {
    throw this.#context.unsupported('render passes: it runs compute work alone');
  }

  #range(
    buffer: Buffer,
    usage: 'COPY_SRC' | 'COPY_DST' | 'QUERY_RESOLVE',
    offset: number,
    size: number,
    alignment = 4,
  ): () => Uint8Array {
    this.#recording.used.add(buffer);
    return rangeOf(this.#context, buffer, usage, offset, size, alignment);
  }

  #box(info: GPUTexelCopyTextureInfo, usage: 'COPY_SRC' | 'COPY_DST', sizes: number[]): Box {
    this.#recording.used.add(info.texture as unknown as Texture);
    return boxIn(this.#context, info, usage, sizes);
  }

  #rows(info: GPUTexelCopyBufferInfo, usage: 'COPY_SRC' | 'COPY_DST', box: Box, sizes: number[]): Rows {
    need((info.bytesPerRow ?? 0) % 256 === 0, `bytesPerRow, ${info.bytesPerRow}, is no multiple of 256`);
    return rowsIn(info, box, sizes, (size) =>
      this.#range(info.buffer as unknown as Buffer, usage, info.offset ?? 0, size, box.texelBytes),
    );
  }

  /** The offsets may both be left out. */
  copyBufferToBuffer(source: Buffer, ...rest: unknown[]): void {
    const given = typeof rest[0] === 'object' ? [0, rest[0], 0, rest[1]] : rest;
    const [from, target, to, size = source.size - from] = given as [
      number,
      Buffer,
      number,
      number | undefined,
    ];
    this.#recording.record(this, 'copyBufferToBuffer', () => {
      const [read, written] = [
        this.#range(source, 'COPY_SRC', from, size),
        this.#range(target, 'COPY_DST', to, size),
      ];
      need(source !== target, 'the source and the destination are the same buffer');
      need(size % 4 === 0, `the size ${size} is no multiple of 4`);
      return () => written().set(read());
    });
  }

  clearBuffer(buffer: Buffer, offset = 0, size: number = buffer.size - offset): void {
    this.#recording.record(this, 'clearBuffer', () => {
      const written = this.#range(buffer, 'COPY_DST', offset, size);
      need(size % 4 === 0, `the size ${size} is no multiple of 4`);
      return () => void written().fill(0);
    });
  }

  copyBufferToTexture(
    source: GPUTexelCopyBufferInfo,
    target: GPUTexelCopyTextureInfo,
    size: GPUExtent3D,
  ): void {
    this.#recording.record(this, 'copyBufferToTexture', () => {
      const sizes = extentOf(size);
      const box = this.#box(target, 'COPY_DST', sizes);
      const rows = this.#rows(source, 'COPY_SRC', box, sizes);
      return () => copyRows(box, rows, sizes, box.texelBytes);
    });
  }

  copyTextureToBuffer(
    source: GPUTexelCopyTextureInfo,
    target: GPUTexelCopyBufferInfo,
    size: GPUExtent3D,
  ): void {
    this.#recording.record(this, 'copyTextureToBuffer', () => {
      const sizes = extentOf(size);
      const box = this.#box(source, 'COPY_SRC', sizes);
      const rows = this.#rows(target, 'COPY_DST', box, sizes);
      return () => copyRows(rows, box, sizes, box.texelBytes);
    });
  }

  copyTextureToTexture(
    source: GPUTexelCopyTextureInfo,
    target: GPUTexelCopyTextureInfo,
    size: GPUExtent3D,
  ): void {
    this.#recording.record(this, 'copyTextureToTexture', () => {
      const sizes = extentOf(size);
      const [from, to] = [this.#box(source, 'COPY_SRC', sizes), this.#box(target, 'COPY_DST', sizes)];
      const [first, second] = [source, target].map(({ texture }) => texture.format.replace('-srgb', ''));
      need(first === second, `${first} cannot be copied to ${second}`);
      const layers = Math.abs(
        Math.floor(from.offset / from.bytesPerImage) - Math.floor(to.offset / to.bytesPerImage),
      );
      need(
        from.bytes().buffer !== to.bytes().buffer ||
          (layers >= sizes[2] && source.texture.dimension !== '3d'),
        'the source and the destination share a layer',
      );
      return () => copyRows(to, from, sizes, from.texelBytes);
    });
  }

  resolveQuerySet(querySet: QuerySet, first: number, count: number, buffer: Buffer, offset: number): void {
    this.#recording.record(this, 'resolveQuerySet', () => {
      const times = stateOf(this.#context, 'the query set', querySet, QuerySet);
      need(first + count <= times.length, `the query set has only ${times.length} queries`);
      const written = this.#range(buffer, 'QUERY_RESOLVE', offset, 8 * count, 256);
      return () => written().set(new Uint8Array(times.buffer, 8 * first, 8 * count));
    });
  }

  finish({ label = this.label }: GPUCommandBufferDescriptor = {}): CommandBuffer {
    const [recording, { current, error }] = [this.#recording, this.#recording];
    recording.current = undefined;
    return new CommandBuffer(this.#context, label, 'finish', () => {
      need(!error, error ?? '');
      need(current === this, 'the encoder has finished already, or a pass is open');
      return recording;
    });
  }
}
