import { messageOf, TrefoilError } from '@trefoil/core';
import { ErrorWatch, oneLine } from './error-watch.js';
import { perDevice } from './per-device.js';

/** Every length of kernel is another shader, so a long-lived process would keep thousands. Plans hold their own. */
const KEPT_PIPELINES = 128;

/** From the least to the most recently used. */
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

/** The pipeline for a shader with one entry point, from the device's cache if it is there. `entries` replace the automatic layout. */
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
    pipeline.catch(() => cache.delete(code));
  }
  cache.delete(code);
  cache.set(code, pipeline);
  const [oldest] = cache.keys();
  if (cache.size > KEPT_PIPELINES) cache.delete(oldest);
  return pipeline;
}
