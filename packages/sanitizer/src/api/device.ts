import { BindGroup } from './bind-group.js';
import { Buffer } from './buffer.js';
import { CommandEncoder } from './command-encoder.js';
import { QuerySet } from './commands.js';
import type { Limits } from './constants.js';
import { Context, type Host } from './context.js';
import { GPUPipelineError, GPUUncapturedErrorEvent } from './errors.js';
import { BindGroupLayout, PipelineLayout } from './layouts.js';
import { ComputePipeline, ShaderModule } from './pipeline.js';
import { Queue } from './queue.js';
import { Sampler, Texture } from './texture.js';

export class Device extends EventTarget {
  label: string;
  readonly features: ReadonlySet<string>;
  readonly limits: Limits;
  readonly adapterInfo: object;
  readonly queue: Queue;
  readonly lost: Promise<{ reason: string; message: string }>;
  onuncapturederror: ((event: Event) => void) | null = null;
  readonly #context: Context;
  #lose: (info: { reason: string; message: string }) => void = () => {};

  constructor(host: Host, label: string, features: ReadonlySet<string>, limits: Limits, adapterInfo: object) {
    super();
    this.label = label;
    this.features = features;
    this.limits = limits;
    this.adapterInfo = adapterInfo;
    this.#context = new Context(host, limits, features, (error) => {
      const event = new GPUUncapturedErrorEvent('uncapturederror', { error, cancelable: true }) as Event;
      this.onuncapturederror?.(event);
      // As a browser does.
      if (this.dispatchEvent(event)) console.warn(`WebGPU error: ${(error as Error).message}`);
    });
    this.queue = new Queue(this.#context);
    this.lost = new Promise((resolve) => {
      this.#lose = resolve;
    });
  }

  get [Symbol.toStringTag](): string {
    return 'GPUDevice';
  }

  /** Work that was submitted still runs. */
  destroy(): void {
    this.#context.isLost = true;
    const lose = (): void => this.#lose({ reason: 'destroyed', message: 'the device was destroyed' });
    this.#context.finished().then(lose, lose);
  }

  pushErrorScope(filter: GPUErrorFilter): void {
    this.#context.pushScope(filter);
  }

  popErrorScope(): Promise<object | null> {
    return this.#context.popScope();
  }

  createBuffer(descriptor: GPUBufferDescriptor): Buffer {
    return new Buffer(this.#context, descriptor);
  }

  createTexture(descriptor: GPUTextureDescriptor): Texture {
    return new Texture(this.#context, descriptor);
  }

  createSampler(descriptor?: GPUSamplerDescriptor): Sampler {
    return new Sampler(this.#context, descriptor);
  }

  createQuerySet(descriptor: GPUQuerySetDescriptor): QuerySet {
    return new QuerySet(this.#context, descriptor);
  }

  createBindGroupLayout(descriptor: GPUBindGroupLayoutDescriptor): BindGroupLayout {
    return BindGroupLayout.create(this.#context, descriptor);
  }

  createPipelineLayout(descriptor: GPUPipelineLayoutDescriptor): PipelineLayout {
    return new PipelineLayout(this.#context, descriptor);
  }

  createBindGroup(descriptor: GPUBindGroupDescriptor): BindGroup {
    return new BindGroup(this.#context, descriptor);
  }

  createShaderModule(descriptor: GPUShaderModuleDescriptor): ShaderModule {
    return new ShaderModule(this.#context, descriptor);
  }

  createComputePipeline(descriptor: GPUComputePipelineDescriptor): ComputePipeline {
    const pipeline = new ComputePipeline(this.#context, descriptor);
    this.#context.report(pipeline.problem);
    // If the sanitizer cannot run it, every later wait says so.
    this.#context.enqueue(async () => void (await pipeline.problem));
    return pipeline;
  }

  async createComputePipelineAsync(descriptor: GPUComputePipelineDescriptor): Promise<ComputePipeline> {
    const pipeline = new ComputePipeline(this.#context, descriptor);
    const problem = await pipeline.problem;
    if (problem) throw new GPUPipelineError(problem, { reason: 'validation' });
    return pipeline;
  }

  createCommandEncoder({ label }: GPUCommandEncoderDescriptor = {}): CommandEncoder {
    return new CommandEncoder(this.#context, label);
  }

  createRenderPipeline(): never {
    throw this.#context.unsupported('render pipelines: it runs compute work alone');
  }

  async createRenderPipelineAsync(): Promise<never> {
    return this.createRenderPipeline();
  }

  createRenderBundleEncoder(): never {
    throw this.#context.unsupported('render bundles: it runs compute work alone');
  }

  importExternalTexture(): never {
    throw this.#context.unsupported('external textures');
  }
}
