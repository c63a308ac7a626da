import { GPUBufferUsage, GPUMapMode } from './constants.js';
import { type Context, DeviceObject, named, need, sizeArgument, stateOf } from './context.js';
import { operationError } from './errors.js';

const { MAP_READ, MAP_WRITE, COPY_SRC, COPY_DST } = GPUBufferUsage;

interface Mapping {
  isWritten: boolean;
  start: number;
  end: number;
  ranges: { offset: number; size: number; copy: ArrayBuffer }[];
}

export interface BufferState {
  bytes: Uint8Array;
}

export class Buffer extends DeviceObject<BufferState> {
  readonly size: number;
  readonly usage: number;
  #isDestroyed = false;
  #mapping: Mapping | undefined;
  #abortMapping: (() => void) | undefined;

  constructor(context: Context, { size: given, usage, label, mappedAtCreation }: GPUBufferDescriptor) {
    const [size, { maxBufferSize }] = [sizeArgument('size', given), context.limits];
    if (mappedAtCreation && size % 4 !== 0)
      throw new RangeError(
        `a buffer that is mapped at creation has ${size} bytes, which is no multiple of 4`,
      );
    super(context, label, 'createBuffer', () => {
      need(usage > 0 && usage < 1024, `the usage ${usage} is not one of GPUBufferUsage`);
      need(!(usage & MAP_READ && usage & ~(MAP_READ | COPY_DST)), 'MAP_READ goes only with COPY_DST');
      need(!(usage & MAP_WRITE && usage & ~(MAP_WRITE | COPY_SRC)), 'MAP_WRITE goes only with COPY_SRC');
      need(size <= maxBufferSize, `the size ${size} exceeds the limit maxBufferSize, ${maxBufferSize}`);
      return { bytes: new Uint8Array(size) };
    });
    this.size = size;
    this.usage = usage;
    if (mappedAtCreation) this.#mapping = { isWritten: true, start: 0, end: size, ranges: [] };
  }

  get mapState(): string {
    return this.#mapping ? 'mapped' : this.#abortMapping ? 'pending' : 'unmapped';
  }

  /** When work that uses it is submitted. */
  checkAvailable(): void {
    need(!this.#isDestroyed, `${named('the buffer', this)} is destroyed`);
    need(this.mapState === 'unmapped', `${named('the buffer', this)} is mapped`);
  }

  async mapAsync(mode: number, offset = 0, size: number = Math.max(0, this.size - offset)): Promise<void> {
    const isValid = this.context.attempt('mapAsync', () => {
      need(
        mode === GPUMapMode.READ || mode === GPUMapMode.WRITE,
        `the mode ${mode} is neither READ nor WRITE`,
      );
      rangeOf(this.context, this, mode === GPUMapMode.READ ? 'MAP_READ' : 'MAP_WRITE', offset, size, 8);
      need(size % 4 === 0, `the size ${size} is no multiple of 4`);
      this.checkAvailable();
      return true;
    });
    if (this.context.isLost) throw new DOMException('the device is lost', 'AbortError');
    if (!isValid)
      throw operationError(`${named('the buffer', this)} cannot be mapped: see the validation error`);
    await new Promise<void>((resolve, reject) => {
      const abort = (): void =>
        reject(new DOMException('the buffer was unmapped or destroyed first', 'AbortError'));
      this.#abortMapping = abort;
      const settle = (error?: unknown): void => {
        if (this.#abortMapping !== abort) return;
        this.#abortMapping = undefined;
        if (error) reject(error);
        else if (this.context.isLost) abort();
        else
          this.#mapping = {
            isWritten: mode === GPUMapMode.WRITE,
            start: offset,
            end: offset + size,
            ranges: [],
          };
        resolve();
      };
      this.context.finished().then(() => settle(), settle);
    });
  }

  getMappedRange(offset = 0, size: number = Math.max(0, this.size - offset)): ArrayBuffer {
    const mapping = this.#mapping;
    if (!mapping) throw operationError(`${named('the buffer', this)} is not mapped`);
    const overlaps = mapping.ranges.some(
      (own) => own.offset < offset + size && offset < own.offset + own.size,
    );
    if (
      offset % 8 !== 0 ||
      size % 4 !== 0 ||
      offset < mapping.start ||
      offset + size > mapping.end ||
      overlaps
    )
      throw operationError(
        `${size} bytes from ${offset} are misaligned, outside what is mapped, or overlap an earlier range`,
      );
    const copy = this.state?.bytes.slice(offset, offset + size).buffer ?? new ArrayBuffer(size);
    mapping.ranges.push({ offset, size, copy });
    return copy;
  }

  unmap(): void {
    this.#abortMapping?.();
    for (const { offset, copy } of this.#mapping?.ranges ?? []) {
      if (copy.byteLength === 0) continue;
      if (this.#mapping?.isWritten) this.state?.bytes.set(new Uint8Array(copy), offset);
      structuredClone(copy, { transfer: [copy] });
    }
    [this.#mapping, this.#abortMapping] = [undefined, undefined];
  }

  destroy(): void {
    this.unmap();
    this.#isDestroyed = true;
    this.context.enqueue(() => {
      if (this.state) this.state.bytes = new Uint8Array();
    });
  }
}

/** Checks a part of a buffer that a call names. Gives its bytes, for when the work runs. */
export function rangeOf(
  context: Context,
  buffer: unknown,
  usage: keyof typeof GPUBufferUsage,
  offset: number,
  size: number,
  alignment: number,
): () => Uint8Array {
  const state = stateOf(context, 'the buffer', buffer, Buffer);
  const own = buffer as Buffer;
  need(own.usage & GPUBufferUsage[usage], `${named('the buffer', own)} lacks the usage ${usage}`);
  need(
    sizeArgument('an offset', offset) % alignment === 0,
    `the offset ${offset} is no multiple of ${alignment}`,
  );
  need(
    size >= 0 && offset + size <= own.size,
    `${size} bytes from ${offset} do not fit in ${named('the buffer', own)}, which has ${own.size}`,
  );
  return () => state.bytes.subarray(offset, offset + size);
}

/** The part of an array or an ArrayBuffer that a write names. An array's is counted in elements. */
export function bytesOf(data: AllowSharedBufferSource, offset = 0, count?: number): Uint8Array {
  const { buffer, byteOffset, byteLength } = ArrayBuffer.isView(data) ? data : new Uint8Array(data);
  const width = (data as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const [start, size] = [offset * width, count === undefined ? byteLength - offset * width : count * width];
  if (!(size >= 0 && start + size <= byteLength))
    throw operationError(`${size} bytes from ${start} do not fit in the data, which has ${byteLength}`);
  return new Uint8Array(buffer, byteOffset + start, size);
}
