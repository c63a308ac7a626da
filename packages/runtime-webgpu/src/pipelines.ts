import { messageOf, TrefoilError } from '@trefoil/core';
import { ErrorWatch, oneLine } from './error-watch.js';
import { perDevice } from './per-device.js';

const cacheOf = perDevice(() => new Map<string, Promise<GPUComputePipeline>>());

async function compile(
  device: GPUDevice,
  label: string,
  code: string,
  entries?: GPUBindGroupLayoutEntry[],
): Promise<GPUComputePipeline> {
  const watch = new ErrorWatch(device);
  const module = watch.guard(() => device.createShaderModule({ label, code }));
  const layout =
    entries &&
    watch.guard(() =>
      device.createPipelineLayout({
        label,
        bindGroupLayouts: [device.createBindGroupLayout({ label, entries })],
      }),
    );
  await watch.check();
  try {
    return await device.createComputePipelineAsync({ label, layout: layout ?? 'auto', compute: { module } });
  } catch (cause) {
    await watch.check();
    const code = (cause as GPUPipelineError).reason === 'internal' ? 'gpu-internal' : 'gpu-validation';
    throw new TrefoilError(code, `the shader "${label}" did not compile: ${oneLine(messageOf(cause))}`, {
      cause,
    });
  }
}

/** The pipeline for a shader with one entry point, compiled once for each device. `entries` replace the automatic layout. */
export function getPipeline(
  device: GPUDevice,
  label: string,
  code: string,
  entries?: GPUBindGroupLayoutEntry[],
): Promise<GPUComputePipeline> {
  const cache = cacheOf(device);
  let pipeline = cache.get(code);
  if (!pipeline) {
    pipeline = compile(device, label, code, entries);
    cache.set(code, pipeline);
    pipeline.catch(() => cache.delete(code));
  }
  return pipeline;
}
