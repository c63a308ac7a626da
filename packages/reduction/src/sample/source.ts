import { f64Source, u64Source, workgroupCollectives } from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/sample-wgsl.js';
import type { SampleType } from './settings.js';

/** The ten kernels' own WGSL, by number. */
export const KERNEL_SOURCES: readonly string[] = [
  wgsl.kernel0,
  wgsl.kernel1,
  wgsl.kernel2,
  wgsl.kernel3,
  wgsl.kernel4,
  wgsl.kernel5,
  wgsl.kernel6,
  wgsl.kernel7,
  wgsl.kernel8,
  wgsl.kernel9,
];

/** The type in which a pass adds. Its input has the type of the pass before. */
export type Arithmetic = 'i64' | 'f32' | 'f64';
export type Stored = Arithmetic | 'i32';

export const STORED_BYTES: Readonly<Record<Stored, number>> = { i32: 4, i64: 8, f32: 4, f64: 8 };

const ARITHMETIC_SOURCES: Record<Arithmetic, string> = {
  i64: wgsl.addInt,
  f32: wgsl.addFloat,
  f64: wgsl.addDouble,
};

/**
 * Floats are added in f32 in the first pass, which is nearly all of the work. Their sums are then added
 * in f64, so that the printed digits do not depend on the kernel or the subgroup size.
 */
export function typesOfPass(type: SampleType, pass: number): { stored: Stored; arithmetic: Arithmetic } {
  if (type === 'int') return { stored: pass === 0 ? 'i32' : 'i64', arithmetic: 'i64' };
  if (type === 'double') return { stored: 'f64', arithmetic: 'f64' };
  return { stored: pass <= 1 ? 'f32' : 'f64', arithmetic: pass === 0 ? 'f32' : 'f64' };
}

function widening(stored: Stored, arithmetic: Arithmetic): string {
  const [alias, convert] =
    stored === arithmetic
      ? ['Value', '']
      : stored === 'i32'
        ? ['i32', 'signExtend64']
        : ['u32', 'f64FromF32Bits'];
  return `alias Stored = ${alias};\nfn widen(stored: Stored) -> Value { return ${convert}(stored); }`;
}

export function kernelSource(
  device: GPUDevice,
  kernel: number,
  threads: number,
  stored: Stored,
  arithmetic: Arithmetic,
): string {
  return [
    workgroupCollectives(device, threads),
    u64Source,
    f64Source,
    ARITHMETIC_SOURCES[arithmetic],
    widening(stored, arithmetic),
    wgsl.frame,
    wgsl.ideas,
    KERNEL_SOURCES[kernel],
  ].join('\n');
}
