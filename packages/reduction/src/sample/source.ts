import {
  collectives,
  f64,
  linkShader,
  type Shader,
  type ShaderFile,
  type ShaderPart,
  u64,
} from '@trefoil/runtime-webgpu/internal';
import * as wgsl from '../generated/sample-wgsl.js';
import type { SampleType } from './settings.js';

const KERNELS = [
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

/** The ten kernels' own WGSL, by number. */
export const KERNEL_SOURCES: readonly string[] = KERNELS.map(({ text }) => text);

/** The type in which a pass adds. Its input has the type of the pass before. */
export type Arithmetic = 'i64' | 'f32' | 'f64';
export type Stored = Arithmetic | 'i32';

export const STORED_BYTES: Readonly<Record<Stored, number>> = { i32: 4, i64: 8, f32: 4, f64: 8 };

const ARITHMETIC_FILES: Record<Arithmetic, ShaderFile> = {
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

function widening(stored: Stored, arithmetic: Arithmetic): ShaderPart {
  const [alias, convert] =
    stored === arithmetic
      ? ['Value', '']
      : stored === 'i32'
        ? ['i32', 'signExtend64']
        : ['u32', 'f64FromF32Bits'];
  return [
    u64,
    f64,
    `alias Stored = ${alias};\nfn widen(stored: Stored) -> Value { return ${convert}(stored); }`,
  ];
}

export function kernelShader(
  device: GPUDevice,
  kernel: number,
  threads: number,
  stored: Stored,
  arithmetic: Arithmetic,
): Shader {
  const types = [ARITHMETIC_FILES[arithmetic], widening(stored, arithmetic)];
  return linkShader(`kernel ${kernel}`, KERNELS[kernel], wgsl.frame, collectives(device, threads), types);
}
