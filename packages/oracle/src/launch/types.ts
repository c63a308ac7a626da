// What a launch file says: how to call a kernel, as it is, on one input.
import type { NumericArray } from '@trefoil/core';
import type { TensorType } from '../arithmetic/float-formats.js';

/** Memory that a kernel is given: one of the job's arrays, or a scratch buffer. */
export interface LaunchArray {
  /** In elements. */
  readonly length: number;
  /** Where the elements start. It is 0 unless the launch reads it, and then Trefoil varies it. */
  readonly offset: number;
  /** From one row's start to the next, in elements. Rows are dense unless the launch reads it. */
  readonly stride: number;
  /** The kernel holds it as this type, and Trefoil converts. */
  as(type: TensorType): LaunchArray;
  /** It starts with this value in place of poison. */
  fill(value: number): LaunchArray;
}

export interface LaunchTools {
  /** A buffer of so many elements, by default f32. Make it once, and give it to every pass that shares it. */
  scratch(length: number, type?: TensorType): LaunchArray;
  /** Makes an array a texture, and gives it. The size is by default the array's second and first axes. */
  texture(array: LaunchArray, format: string, size?: readonly number[]): LaunchArray;
}

/** For a uniform or a constant buffer: a number, a list for a vector, a matrix or an array, or an object for a struct. */
export type LaunchValue =
  number | NumericArray | readonly LaunchValue[] | { readonly [member: string]: LaunchValue };

/** x, or x, y and z. */
export type Extent = number | readonly number[];

interface Edits {
  /** The file's own templating, or any other change to its text. It comes before `replace`. */
  source?(text: string): string;
  /** Each key is replaced wherever it occurs. */
  replace?: Readonly<Record<string, string | number>>;
}

export interface ShaderPass extends Edits {
  /** It may be left out if the shader has one. */
  entry?: string;
  workgroups?: Extent;
  overrides?: Readonly<Record<string, number | boolean>>;
  /** By the shader's own names. A sampler is given as its descriptor. */
  bindings?: Readonly<Record<string, LaunchArray | LaunchValue | GPUSamplerDescriptor>>;
}

export interface CudaPass {
  /** As C++ names it, such as `reduce<float, 256>`. */
  kernel?: string;
  grid?: Extent;
  block?: Extent;
  /** Of dynamic shared memory. */
  sharedBytes?: number;
  /** A typed array is the bytes of a struct, or constant data behind a pointer. */
  args?: readonly (LaunchArray | NumericArray | number | boolean | null)[];
  /** What to copy into `__constant__` and `__device__` variables first. */
  symbols?: Readonly<Record<string, LaunchArray | NumericArray>>;
}

/** One pass; or with `passes`, what they have in common. */
export type LaunchOf<Pass> = Pass & {
  passes?: readonly Pass[];
  /** Where an output is at the end, if not in its own array: in an input that is changed in place, or in scratch. */
  results?: Readonly<Record<string, LaunchArray>>;
};

export type ShaderLaunch = LaunchOf<ShaderPass>;
export type CudaLaunch = LaunchOf<CudaPass> & Edits;

/** `arrays` has the job's inputs and outputs, and `NAMELength` for an output whose length varies. */
export type Launcher<Launch = ShaderLaunch> = (
  // biome-ignore lint/suspicious/noExplicitAny: so that a launch may declare its own input
  input: any,
  arrays: Readonly<Record<string, LaunchArray>>,
  tools: LaunchTools,
) => Launch;

/** A launch file's exports. */
export interface LaunchModule<Launch = ShaderLaunch> {
  default: Launcher<Launch>;
  /** Rules on sizes, such as `columns % 4 == 0`. */
  supports?: string | undefined;
  /** Offsets and strides are multiples of so many elements. The default is 1. */
  alignment?: number | undefined;
  /** More flags for nvcc. */
  nvcc?: readonly string[] | undefined;
}
