// A kernel's memory for one call: arrays at offsets and strides, with poison all around, which must still be there afterwards.
import { type NumericArray, STORED_ARRAYS } from '@trefoil/core';
import { arrayOf, decode, encode, type TensorType } from '../arithmetic/float-formats.js';
import { firstChange, modification } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { product } from '../contract/signature.js';
import type { LaunchArray } from './types.js';

/** A NaN as f32, and each half of it one as f16 and as bf16. */
const POISON = 0x7fde7fde;

export interface Margins {
  /** In bytes, before and after an array. */
  lead: number;
  guard: number;
  /** Outputs and gaps start at zero, and not poisoned. */
  isZeroed: boolean;
}

export class Region implements LaunchArray {
  readonly name: string;
  readonly shape: readonly number[];
  readonly length: number;
  /** An input's elements. */
  readonly data: NumericArray | undefined;
  type: TensorType;
  texture: { format: string; size: readonly number[] } | undefined;
  /** The fewest bytes that a binding needs, and what its length must be a multiple of. */
  leastBytes = 4;
  unitBytes = 4;
  readonly #gaps: readonly [before: number, between: number];
  #offset = 0;
  #padding = 0;
  #initial: number | undefined;

  /** `gaps` are used only if the launch asks for them. */
  constructor(
    name: string,
    type: TensorType,
    shape: readonly number[],
    gaps: readonly [number, number],
    data?: NumericArray,
  ) {
    this.name = name;
    this.type = type;
    this.shape = shape;
    this.length = product(shape);
    this.data = data;
    this.#gaps = gaps;
  }

  get offset(): number {
    [this.#offset] = this.#gaps;
    return this.#offset;
  }

  get stride(): number {
    [, this.#padding] = this.#gaps;
    return this.#width + this.#padding;
  }

  get #width(): number {
    return this.shape[this.shape.length - 1];
  }

  as(type: TensorType): this {
    this.type = type;
    return this;
  }

  fill(value: number): this {
    this.#initial = value;
    return this;
  }

  get note(): string | undefined {
    const parts = [
      this.#offset > 0 && `offset ${this.#offset}`,
      this.#padding > 0 && `stride ${this.#width + this.#padding}`,
    ];
    return parts.some(Boolean) ? `${this.name} had ${parts.filter(Boolean).join(' and ')}` : undefined;
  }

  /** For each run of elements: where it is in memory, where in the dense array, and how long. */
  *#runs(lead: number): Generator<[at: number, from: number, count: number]> {
    const [start, count] = [
      lead / arrayOf(this.type).BYTES_PER_ELEMENT + this.#offset,
      this.#padding > 0 ? this.#width : this.length,
    ];
    for (let row = 0; row * count < this.length; row++)
      yield [start + row * (count + this.#padding), row * count, count];
  }

  #view(bytes: Uint8Array): NumericArray {
    const Elements = arrayOf(this.type);
    return new Elements(
      bytes.buffer as ArrayBuffer,
      0,
      Math.floor(bytes.length / Elements.BYTES_PER_ELEMENT),
    );
  }

  pack({ lead, guard, isZeroed }: Margins): Uint8Array {
    const rows = this.length / this.#width || 0;
    const used =
      (this.#offset + this.length + Math.max(0, rows - 1) * this.#padding) *
      arrayOf(this.type).BYTES_PER_ELEMENT;
    const size = lead + Math.max(this.leastBytes, Math.ceil(used / this.unitBytes) * this.unitBytes) + guard;
    const words = new Uint32Array(Math.ceil(size / 4));
    // A u32 input may bound a loop, which poison would make all but endless.
    const bytes = new Uint8Array(
      words.fill(isZeroed || (this.data && this.type === 'u32') ? 0 : POISON).buffer,
    );
    const values =
      this.data ??
      (this.#initial === undefined ? undefined : new Float64Array(this.length).fill(this.#initial));
    if (!values) return bytes;
    const [view, stored] = [this.#view(bytes), encode(values, this.type)];
    for (const [at, from, count] of this.#runs(lead)) view.set(stored.subarray(from, from + count), at);
    return bytes;
  }

  #dense(bytes: Uint8Array, lead: number): NumericArray {
    const [view, stored] = [this.#view(bytes), new (arrayOf(this.type))(this.length)];
    for (const [at, from, count] of this.#runs(lead)) stored.set(view.subarray(at, at + count), from);
    return stored;
  }

  /** The elements, in the class of `type`. */
  unpack(bytes: Uint8Array, lead: number, type: keyof typeof STORED_ARRAYS): NumericArray {
    return new STORED_ARRAYS[type](decode(this.#dense(bytes, lead), this.type));
  }

  isPoisoned(bytes: Uint8Array, lead: number): boolean {
    const stored = this.#dense(bytes, lead);
    return new Uint32Array(stored.buffer, 0, stored.byteLength >>> 2).includes(POISON);
  }

  /** What the kernel changed that it must not. `before` is spent. */
  damage(before: Uint8Array, after: Uint8Array, lead: number, isInPlace: boolean): Failure[] {
    const changed =
      this.data && !isInPlace
        ? modification(this.name, firstChange(this.#dense(before, lead), this.#dense(after, lead)))
        : [];
    const [old, now] = [this.#view(before), this.#view(after)];
    const size = now.BYTES_PER_ELEMENT;
    for (const [at, , count] of this.#runs(lead))
      before.set(after.subarray(at * size, (at + count) * size), at * size);
    const index = firstChange(old, now);
    if (index < 0) return changed;
    const place = `to element ${index - lead / size} of its buffer, where ${this.note ?? `${this.name} has ${this.length}`}`;
    return [
      ...changed,
      {
        message: `the kernel wrote outside ${this.name}: ${place}`,
        kind: 'out-of-bounds',
        output: this.name,
      },
    ];
  }
}
