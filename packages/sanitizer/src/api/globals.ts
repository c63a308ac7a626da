import { BindGroup } from './bind-group.js';
import { Buffer } from './buffer.js';
import { CommandEncoder } from './command-encoder.js';
import { CommandBuffer, QuerySet } from './commands.js';
import { ComputePassEncoder } from './compute-pass.js';
import { GPUBufferUsage, GPUColorWrite, GPUMapMode, GPUShaderStage, GPUTextureUsage } from './constants.js';
import { Device } from './device.js';
import {
  GPUError,
  GPUInternalError,
  GPUOutOfMemoryError,
  GPUPipelineError,
  GPUUncapturedErrorEvent,
  GPUValidationError,
} from './errors.js';
import { Adapter, Gpu } from './gpu.js';
import { BindGroupLayout, PipelineLayout } from './layouts.js';
import { ComputePipeline, ShaderModule } from './pipeline.js';
import { Queue } from './queue.js';
import { Sampler, Texture, TextureView } from './texture.js';

const FLAGS = { GPUBufferUsage, GPUColorWrite, GPUMapMode, GPUShaderStage, GPUTextureUsage };

/** WebGPU's global names, for a host that lacks them: `Object.assign(globalThis, globals)`. */
export const globals: typeof FLAGS & Readonly<Record<string, unknown>> = {
  ...FLAGS,
  ...{
    GPUError,
    GPUInternalError,
    GPUOutOfMemoryError,
    GPUPipelineError,
    GPUUncapturedErrorEvent,
    GPUValidationError,
  },
  GPU: Gpu,
  GPUAdapter: Adapter,
  GPUBindGroup: BindGroup,
  GPUBindGroupLayout: BindGroupLayout,
  GPUBuffer: Buffer,
  GPUCommandBuffer: CommandBuffer,
  GPUCommandEncoder: CommandEncoder,
  GPUComputePassEncoder: ComputePassEncoder,
  GPUComputePipeline: ComputePipeline,
  GPUDevice: Device,
  GPUPipelineLayout: PipelineLayout,
  GPUQuerySet: QuerySet,
  GPUQueue: Queue,
  GPUSampler: Sampler,
  GPUShaderModule: ShaderModule,
  GPUTexture: Texture,
  GPUTextureView: TextureView,
  // Nothing is one of these, but programs ask.
  GPUExternalTexture: class {},
  GPURenderPipeline: class {},
};
