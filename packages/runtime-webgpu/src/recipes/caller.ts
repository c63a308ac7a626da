// Checks the caller's buffers and textures now, by name. WebGPU would report them later, on the side.
import { checkInteger, invalidArgument, refusal } from '@trefoil/core/internal';
import type { BufferRange, BufferSlice } from '../encoding.js';
import { BufferUsage, TextureUsage } from '../usage.js';
import type { Resources } from './load.js';
import type { Recipe, TextureSpec } from './recipe.js';

export function storageRange(device: GPUDevice, name: string, slice: unknown, size: number): BufferRange {
  const { buffer, offset = 0 } = (
    typeof slice === 'object' && slice && 'buffer' in slice ? slice : { buffer: slice }
  ) as Exclude<BufferSlice, GPUBuffer>;
  if (typeof buffer?.mapAsync !== 'function')
    throw invalidArgument(name, slice, 'a GPUBuffer or { buffer, offset }');
  if (!(buffer.usage & BufferUsage.STORAGE))
    throw invalidArgument(`${name}'s usage`, buffer.usage, 'a usage that includes STORAGE');
  const alignment = device.limits.minStorageBufferOffsetAlignment;
  if (checkInteger(`${name}.offset`, offset, 0, buffer.size) % alignment !== 0)
    throw invalidArgument(
      `${name}.offset`,
      offset,
      `a multiple of ${alignment} (minStorageBufferOffsetAlignment)`,
    );
  if (offset + size > buffer.size)
    throw refusal(`${name} holds ${buffer.size - offset} bytes, but must hold ${size}`);
  return { buffer, offset, size };
}

function textureView(name: string, value: unknown, spec: TextureSpec, isOutput: boolean): GPUTextureView {
  const texture = value as GPUTexture;
  if (typeof texture?.createView !== 'function')
    throw invalidArgument(name, value, `a GPUTexture, since ${name}Format is set`);
  if (texture.format !== spec.format) throw invalidArgument(`${name}'s format`, texture.format, spec.format);
  if (texture.dimension !== '2d' || texture.sampleCount !== 1)
    throw invalidArgument(name, value, 'two-dimensional, and not multisampled');
  const [size, wanted] = [texture, spec].map(({ width, height }) => `${width} × ${height}`);
  if (size !== wanted) throw invalidArgument(`${name}'s size`, size, wanted);
  const usage = isOutput ? 'STORAGE_BINDING' : 'TEXTURE_BINDING';
  if (!(texture.usage & TextureUsage[usage]))
    throw invalidArgument(`${name}'s usage`, texture.usage, `a usage that includes ${usage}`);
  return texture.createView({ dimension: '2d', mipLevelCount: 1, arrayLayerCount: 1 });
}

export function resourcesOf(
  device: GPUDevice,
  recipe: Recipe,
  given: Record<string, unknown> | undefined,
): Resources {
  const resources: Resources = new Map();
  const users = new Map<unknown, string>();
  for (const [name, spec] of Object.entries({ ...recipe.inputs, ...recipe.outputs })) {
    const [value, isOutput] = [given?.[name], name in recipe.outputs];
    const resource =
      'format' in spec
        ? textureView(name, value, spec, isOutput)
        : storageRange(device, name, value, spec.size);
    const memory = 'buffer' in resource ? resource.buffer : value;
    // WebGPU lets no dispatch read and write one buffer.
    if (isOutput && users.has(memory) && !recipe.mayShareBuffers) {
      const kind = 'format' in spec ? 'texture' : 'buffer';
      throw refusal(`${name} shares a ${kind} with ${users.get(memory)}, but must have its own`);
    }
    users.set(memory, name);
    resources.set(spec, resource);
  }
  return resources;
}
