import type { Backend } from './backend.js';
import type { Image } from './image.js';
import type { Workload } from './workload.js';

export interface SampleFlag {
  /** Lower case, without dashes. */
  name: string;
  /** A command line names an image's file, and the sample is given the image. */
  kind: 'integer' | 'text' | 'switch' | 'image';
  description: string;
}

export type SampleFlags = Record<string, number | string | boolean | Image | undefined>;

export interface SampleFile {
  name: string;
  bytes: Uint8Array;
}

export interface SampleRun {
  passed: boolean;
  /** The mean time of one run of the sample's work. */
  ms: number;
  result: unknown;
  /** The report, for a person. */
  lines: string[];
  /** What the CUDA sample writes, made one at a time. */
  files?(): Iterable<SampleFile>;
}

export interface SampleContext {
  /** The device for the `webgpu` backend, in place of Trefoil's own. */
  device?: GPUDevice;
  onProgress?: (message: string) => void;
}

export interface PreparedSample {
  /** What is about to run, for a person. */
  heading: string;
  run(backend: Backend, context?: SampleContext): Promise<SampleRun>;
}

/** A CUDA sample's own program: its inputs, flags, steps and check. */
export interface Sample {
  /** As CUDA spells it. */
  name: string;
  summary: string;
  flags: readonly SampleFlag[];
  /** Example flags, for help texts. */
  examples: readonly string[];
  /** Flags for a smaller input, if the full one is too slow on a software adapter. */
  quickFlags?: SampleFlags;
  /** What its runs' `files` are, if they have any. */
  files?: string;
  /** Its package's one-call functions, for benchmarks. */
  workloads?: readonly Workload[];
  /** Checks the flags and makes the input, once for all backends. */
  prepare(flags?: SampleFlags): PreparedSample;
}
