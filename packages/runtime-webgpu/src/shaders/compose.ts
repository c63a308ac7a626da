import * as wgsl from '../generated/shaders-wgsl.js';

/** WGSL constants by name: numbers become `u32`. */
export function constants(values: Record<string, number | boolean>): string {
  return Object.entries(values)
    .map(([name, value]) => `const ${name} = ${value}${typeof value === 'number' ? 'u' : ''};\n`)
    .join('');
}

/**
 * The opening of a shader that reduces or scans: `joinWorkgroup`, `subgroupReduce`, `workgroupReduce` and
 * `workgroupScan`, on subgroups if the device has them. The rest of the shader defines what they work on:
 *
 *     alias Value = …;   // a numeric scalar or vector
 *     const IDENTITY: Value = …;
 *     fn combine(a: Value, b: Value) -> Value
 *
 * `subgroupReduce` is the source of a quicker function of that name, for a `combine` that WGSL has built in.
 */
export function workgroupCollectives(
  device: GPUDevice,
  workgroupSize: number,
  subgroupReduce: string = wgsl.subgroupReduce,
): string {
  return [
    ...(device.features.has('subgroups')
      ? [wgsl.subgroups, subgroupReduce]
      : [wgsl.singleLane, wgsl.subgroupReduce]),
    constants({ WORKGROUP_SIZE: workgroupSize }),
    wgsl.workgroupReduce,
    wgsl.workgroupScan,
  ].join('\n');
}

/** 64-bit integers as `vec2u(low, high)`. */
export const u64Source: string = wgsl.u64;

/** IEEE 754 doubles as `vec2u(low, high)`. Needs `u64Source`. */
export const f64Source: string = wgsl.f64;
