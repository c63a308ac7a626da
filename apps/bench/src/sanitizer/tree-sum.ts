// One job for three race checkers: each workgroup of 256 adds its elements as a tree, in workgroup memory.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSanitizer, globals } from '@trefoil/sanitizer';

export const LANES = 256;

export interface Checked {
  sums: ArrayLike<number>;
  races: number;
}

/** Without its barriers, it shows that a checker is checking. */
export type Checker = (count: number, hasBarriers: boolean) => Checked | Promise<Checked>;

const wgslOf = (hasBarriers: boolean): string => `
@group(0) @binding(0) var<storage, read> values: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;
var<workgroup> tile: array<f32, ${LANES}>;
@compute @workgroup_size(${LANES})
fn main(@builtin(local_invocation_index) i: u32, @builtin(workgroup_id) group: vec3u) {
  tile[i] = values[group.x * ${LANES}u + i];
  workgroupBarrier();
  for (var stride = ${LANES / 2}u; stride > 0u; stride = stride >> 1u) {
    if (i < stride) { tile[i] = tile[i] + tile[i + stride]; }
    ${hasBarriers ? 'workgroupBarrier();' : ''}
  }
  if (i == 0u) { sums[group.x] = tile[0]; }
}`;

const openClOf = (hasBarriers: boolean): string => `
kernel void tree_sum(global const float *values, global float *sums) {
  local float tile[${LANES}];
  uint i = get_local_id(0);
  tile[i] = values[get_global_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint stride = ${LANES / 2}; stride > 0; stride >>= 1) {
    if (i < stride) tile[i] = tile[i] + tile[i + stride];
    ${hasBarriers ? 'barrier(CLK_LOCAL_MEM_FENCE);' : ''}
  }
  if (i == 0) sums[get_group_id(0)] = tile[0];
}`;

export const onSanitizer: Checker = async (count, hasBarriers) => {
  const { STORAGE, COPY_SRC, COPY_DST, MAP_READ } = globals.GPUBufferUsage;
  const sanitizer = createSanitizer();
  const device = await ((await sanitizer.gpu.requestAdapter()) as GPUAdapter).requestDevice();
  const values = device.createBuffer({ size: 4 * count, usage: STORAGE, mappedAtCreation: true });
  new Float32Array(values.getMappedRange()).fill(1);
  values.unmap();
  const [sums, staging] = [STORAGE | COPY_SRC, MAP_READ | COPY_DST].map((usage) =>
    device.createBuffer({ size: (4 * count) / LANES, usage }),
  );
  const module = device.createShaderModule({ code: wgslOf(hasBarriers) });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  const entries = [values, sums].map((buffer, binding) => ({ binding, resource: { buffer } }));
  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(count / LANES);
  pass.end();
  encoder.copyBufferToBuffer(sums, 0, staging, 0, sums.size);
  device.queue.submit([encoder.finish()]);
  await staging.mapAsync(globals.GPUMapMode.READ);
  return { sums: new Float32Array(staging.getMappedRange()), races: sanitizer.findings.length };
};

export const onWgslReflect: Checker = async (count, hasBarriers) => {
  // Its main file is CommonJS in a package of modules, so it exports nothing.
  const path = 'wgsl_reflect/wgsl_reflect.module.js';
  const { detectRaces }: typeof import('wgsl_reflect') = await import(path);
  const [values, sums] = [new Float32Array(count).fill(1), new Float32Array(count / LANES)];
  const { races, errors } = detectRaces(wgslOf(hasBarriers), 'main', [count / LANES, 1, 1], {
    0: { 0: values, 1: sums },
  });
  if (errors.length > 0) throw new Error(`wgsl_reflect: ${errors[0]}`);
  return { sums, races: races.length };
};

/** Undefined if it is not installed. Its files go in `folder`. */
export function oclgrindIn(folder: string): Checker | undefined {
  if (spawnSync('oclgrind-kernel', ['--version']).error) return undefined;
  return (count, hasBarriers) => {
    const buffers = [`<size=${4 * count} float fill=1>`, `<size=${(4 * count) / LANES} float fill=0 dump>`];
    writeFileSync(join(folder, 'sum.cl'), openClOf(hasBarriers));
    writeFileSync(
      join(folder, 'sum.sim'),
      ['sum.cl', 'tree_sum', `${count} 1 1`, `${LANES} 1 1`, ...buffers, ''].join('\n'),
    );
    const flags = ['--data-races', '--num-threads', '1', '--max-errors', '1', 'sum.sim'];
    const { stdout, stderr } = spawnSync('oclgrind-kernel', flags, { cwd: folder, encoding: 'utf8' });
    return {
      sums: [...stdout.matchAll(/\] = (\S+)/g)].map((match) => Number(match[1])),
      races: stderr.split('data race').length - 1,
    };
  };
}
