import { messageOf, TrefoilError } from '@trefoil/core';
import { ErrorWatch, oneLine } from './error-watch.js';
import { perDevice } from './per-device.js';
import type { Shader } from './recipes/shader.js';

/** Every length of kernel is another shader, so a long-lived process would keep thousands. Plans hold their own. */
const KEPT_PIPELINES = 128;

/** From the least to the most recently used. */
const cacheOf = perDevice(() => new Map<string, Promise<GPUComputePipeline>>());

async function compile(
  device: GPUDevice,
  { label, code, overrides, entries }: Shader,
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
    return await device.createComputePipelineAsync({
      label,
      layout: layout ?? 'auto',
      compute: { module, constants: overrides },
    });
  } catch (cause) {
    await watch.check();
    const code = (cause as GPUPipelineError).reason === 'internal' ? 'gpu-internal' : 'gpu-validation';
    throw new TrefoilError(code, `the shader "${label}" did not compile: ${oneLine(messageOf(cause))}`, {
      cause,
    });
  }
}

/** Joining and hashing a long text takes longer than a small job, so a shader that is kept also keeps its key. */
const keys = new WeakMap<Shader, string>();

export function getPipeline(device: GPUDevice, shader: Shader): Promise<GPUComputePipeline> {
  const [cache, key] = [cacheOf(device), keys.get(shader) ?? JSON.stringify(shader.overrides) + shader.code];
  keys.set(shader, key);
  let pipeline = cache.get(key);
  if (!pipeline) {
    pipeline = compile(device, shader);
    pipeline.catch(() => cache.delete(key));
  }
  cache.delete(key);
  cache.set(key, pipeline);
  const [oldest] = cache.keys();
  if (cache.size > KEPT_PIPELINES) cache.delete(oldest);
  return pipeline;
}
