// The one description of GPU work. A recipe is plain data, and touches no device: which shader runs on which bytes.
import type { NumericArray, StoredType } from '@trefoil/core';
import type { Shader } from './shader.js';

/** Stands for a buffer. One that is no input or output of the recipe is scratch, which the runtime allocates. */
export interface BufferSpec {
  label: string;
  size: number;
  /** Without them, a step must write the buffer before any reads it, unless a plan owns it: then it starts at zero. */
  contents?: NumericArray | undefined;
  /** For the large contents of a plan: they are uploaded as this type, and then let go. */
  storedAs?: StoredType;
  isUniform?: boolean;
}

/** Stands for a 2D texture of the caller's. */
export interface TextureSpec extends Pick<GPUTexture, 'label' | 'format' | 'width' | 'height'> {
  /** What a buffer of the same samples would hold. */
  size: number;
}

export type Spec = BufferSpec | TextureSpec;

/** Some bytes of a buffer. */
export interface Span {
  buffer: BufferSpec;
  offset: number;
  size: number;
}

export type Binding = Spec | Span | { sampler: GPUSamplerDescriptor };

/** A run of an array's elements. */
export interface Chunk {
  start: number;
  count: number;
}

/** A chunk stands for its `count`, cut short where the caller's `count` buffer says that the array ends. */
export interface Parameters {
  readonly [field: string]: number | boolean | readonly number[] | Chunk | Parameters;
}

/** One dispatch. */
export interface Step {
  shader: Shader;
  /** The fields of the shader's uniform `parameters`. Those left out are 0. */
  parameters?: Parameters | undefined;
  /** By the shader's names: exactly those that its entry point uses. */
  bindings: Readonly<Record<string, Binding | false | undefined>>;
  workgroups: readonly [x: number, y?: number];
}

export interface Recipe {
  inputs: Record<string, Spec>;
  outputs: Record<string, Spec>;
  /** A step that is listed many times is bound once. */
  steps: readonly Step[];
  /** Whether an output may lie in the same buffer as an input, since no step binds both. */
  mayShareBuffers?: boolean;
}

/** From each buffer's size, or from its contents. */
export function buffersOf<Name extends string>(
  given: Record<Name, number | NumericArray>,
): Record<Name, BufferSpec> {
  const specs = Object.entries<number | NumericArray>(given).map(([label, own]) => [
    label,
    typeof own === 'number' ? { label, size: own } : { label, size: own.byteLength, contents: own },
  ]);
  return Object.fromEntries(specs);
}

/** None if `count` is 0. */
export function splitIntoChunks(count: number, length: number): Chunk[] {
  return Array.from({ length: Math.ceil(count / length) }, (_, i) => ({
    start: i * length,
    count: Math.min(length, count - i * length),
  }));
}

export function spanOf(buffer: BufferSpec, { start, count }: Chunk, elementBytes = 4): Span {
  return { buffer, offset: start * elementBytes, size: count * elementBytes };
}

/** Makes one job a part of another: its steps, with other buffers in place of the named inputs and outputs. */
export function stepsOf({ inputs, outputs, steps }: Recipe, buffers: Record<string, BufferSpec>): Step[] {
  const replacements = new Map<unknown, BufferSpec>();
  for (const [name, buffer] of Object.entries(buffers)) {
    const own = inputs[name] ?? outputs[name];
    if (!(own?.size <= buffer.size)) throw new Error(`the recipe has no ${name} that fits ${buffer.label}`);
    replacements.set(own, buffer);
  }
  const replaced = (binding: Step['bindings'][string]): Step['bindings'][string] => {
    if (!binding || 'sampler' in binding) return binding;
    const span = 'buffer' in binding ? binding : { buffer: binding, offset: 0, size: binding.size };
    const buffer = replacements.get(span.buffer);
    return buffer ? { ...span, buffer } : binding;
  };
  const copyOf = (step: Step): Step => ({
    ...step,
    bindings: Object.fromEntries(Object.entries(step.bindings).map(([name, own]) => [name, replaced(own)])),
  });
  const copies = new Map(steps.map((step) => [step, copyOf(step)]));
  return steps.map((step) => copies.get(step) as Step);
}
