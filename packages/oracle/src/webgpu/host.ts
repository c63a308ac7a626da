import { messageOf, TrefoilError } from '@trefoil/core';
import { adapterName, BufferUsage, type Session } from '@trefoil/runtime-webgpu';
import {
  COMPUTE_STAGE,
  isSoftwareDevice,
  maxBindingBytes,
  runSession,
  STORAGE_USAGE,
} from '@trefoil/runtime-webgpu/internal';
import type { SanitizerOptions } from '@trefoil/sanitizer';
import type { Opened, Outcome, Variant } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import type { ShaderPlan } from '../launch/shader.js';
import { guardWordOf, inspect } from './inspect.js';
import { type Launch, type LaunchBuffer, POISON } from './launch.js';
import { type Bound, type EntryPipeline, Recorder } from './recorder.js';
import { extensionsOf } from './reflect.js';
import { withStalls } from './stalls.js';

/** The device's feature for each `enable`. */
export const SHADER_FEATURES: Readonly<Record<string, GPUFeatureName>> = {
  f16: 'shader-f16',
  subgroups: 'subgroups',
};

/** Those that a port may need besides. */
export const PORT_FEATURES: readonly GPUFeatureName[] = [
  ...Object.values(SHADER_FEATURES),
  'float32-filterable',
];

/** With none of the first three, the port is only loaded. */
export interface ShaderCall {
  /** For a shader with directives, one with a launch file, and a function. */
  launch?: Launch;
  plan?: ShaderPlan;
  input?: object;
  /** A text to compile. */
  source?: string;
  variant?: Variant;
  /** Runs it there, and not on the adapter. */
  sanitizer?: SanitizerOptions;
}

export function notLoaded(message: string, line?: number): Failure {
  return { message: `the shader does not compile: ${message}`, kind: 'did-not-load', line };
}

export function runsOn(device: GPUDevice): string {
  const name = device.adapterInfo ? adapterName(device.adapterInfo) : 'an unnamed adapter';
  return isSoftwareDevice(device)
    ? `${name}: a software adapter, which hides most races and missing barriers`
    : name;
}

export async function compileShader(device: GPUDevice, source: string): Promise<GPUShaderModule | Failure[]> {
  for (const feature of extensionsOf(source).map((name) => SHADER_FEATURES[name])) {
    if (typeof feature === 'string' && !device.features.has(feature))
      throw new TrefoilError(
        'backend-unavailable',
        `the shader needs ${feature}, which this WebGPU device lacks`,
      );
  }
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ label: 'port', code: source });
  const [error, { messages }] = await Promise.all([device.popErrorScope(), module.getCompilationInfo()]);
  if (!error) return module;
  const errors = [...messages].filter(({ type }) => type === 'error');
  if (errors.length === 0) return [notLoaded(error.message)];
  return errors.map(({ lineNum, linePos, message }) =>
    notLoaded(`line ${lineNum}, column ${linePos}: ${message}`, lineNum),
  );
}

/** It throws what is not the shader's doing. */
export function outcomeOfError(error: unknown): Outcome {
  const { code, message } = error as TrefoilError;
  if (code === 'out-of-memory') return { failures: [], leftOut: 'this device has too little memory' };
  if (code === 'gpu-validation') return { failures: [{ message, kind: 'threw' }] };
  if (code === 'device-lost')
    return { failures: [{ message: `the port crashed: ${message}`, kind: 'crashed' }] };
  throw error;
}

/** Runs one shader, by its directives, on one device. */
export class ShaderHost {
  readonly #device: GPUDevice;
  readonly #source: string;
  readonly #pipelines = new Map<string, { pipeline: GPUComputePipeline; layouts: GPUBindGroupLayout[] }>();
  #module: GPUShaderModule | undefined;
  #stalled: ShaderHost | undefined;

  constructor(device: GPUDevice, source: string) {
    this.#device = device;
    this.#source = source;
  }

  async call({ launch, variant }: ShaderCall): Promise<Outcome & Opened> {
    // A software adapter runs a workgroup's invocations in turn, whatever holds them up.
    if (variant === 'stalled' && !isSoftwareDevice(this.#device)) {
      this.#stalled ??= new ShaderHost(this.#device, withStalls(this.#source));
      const outcome = await this.#stalled.call({ launch });
      const note = 'some invocations were held up after each barrier, which shows a missing one';
      // Stalls take a word of workgroup memory, which may be one too many.
      if (outcome.failures[0]?.kind !== 'did-not-load')
        return { ...outcome, notes: [note, ...(outcome.notes ?? [])] };
    }
    const failures = await this.#compile();
    if (failures.length > 0 || !launch) return { failures, runsOn: runsOn(this.#device) };
    const mostBytes = maxBindingBytes(this.#device);
    if (launch.buffers.some(({ boundBytes }) => boundBytes > mostBytes))
      return { failures, leftOut: `this device binds at most ${mostBytes} bytes` };
    for (const [entry, names] of Object.entries(launch.uses)) {
      const used = launch.buffers.filter(({ name }) => names.includes(name));
      if (!this.#pipelines.has(entry)) failures.push(...(await this.#createPipeline(entry, used)));
    }
    if (failures.length > 0) return { failures };
    return runSession(this.#device, (session) => this.#run(session, launch, variant === 'zeroed')).catch(
      outcomeOfError,
    );
  }

  async #compile(): Promise<Failure[]> {
    if (this.#module) return [];
    const compiled = await compileShader(this.#device, this.#source);
    if (Array.isArray(compiled)) return compiled;
    this.#module = compiled;
    return [];
  }

  /** An explicit layout, since the automatic one refuses a buffer that the entry point names but does not use. */
  async #createPipeline(entryPoint: string, used: LaunchBuffer[]): Promise<Failure[]> {
    const device = this.#device;
    device.pushErrorScope('validation');
    const layouts = Array.from({ length: Math.max(-1, ...used.map(({ group }) => group)) + 1 }, (_, index) =>
      device.createBindGroupLayout({
        entries: used
          .filter(({ group }) => group === index)
          .map(({ binding, type }) => ({ binding, visibility: COMPUTE_STAGE, buffer: { type } })),
      }),
    );
    const layout = device.createPipelineLayout({ bindGroupLayouts: layouts });
    const error = await device.popErrorScope();
    if (error) return [notLoaded(error.message)];
    try {
      const compute = { module: this.#module as GPUShaderModule, entryPoint };
      this.#pipelines.set(entryPoint, {
        pipeline: await device.createComputePipelineAsync({ layout, compute }),
        layouts,
      });
      return [];
    } catch (cause) {
      return [notLoaded(messageOf(cause))];
    }
  }

  async #run(session: Session, launch: Launch, isZeroed: boolean): Promise<Outcome> {
    const buffers = new Map<string, Bound>();
    for (const own of launch.buffers) {
      const buffer = session.buffer(own.name, own.boundBytes, STORAGE_USAGE | BufferUsage.UNIFORM);
      buffers.set(own.name, { ...own, buffer });
      if (own.data?.length) await session.upload(buffer, own.data);
    }
    const recorder = new Recorder(session, buffers, launch.variables);
    for (const bound of buffers.values()) {
      const { role, buffer, dataBytes, boundBytes } = bound;
      if (role === 'params') continue;
      if (role !== 'input') recorder.fill(buffer, 0, dataBytes, isZeroed || role === 'length' ? 0 : POISON);
      recorder.fill(buffer, dataBytes, boundBytes, guardWordOf(bound, isZeroed));
    }
    const kernels = new Map<string, EntryPipeline>();
    for (const [entry, { pipeline, layouts }] of this.#pipelines) {
      const used = launch.uses[entry].map((name) => buffers.get(name) as Bound);
      const groupAt = (layout: GPUBindGroupLayout, index: number): GPUBindGroup =>
        this.#device.createBindGroup({
          layout,
          entries: used
            .filter(({ group }) => group === index)
            .map(({ binding, buffer, boundBytes }) => ({ binding, resource: { buffer, size: boundBytes } })),
        });
      kernels.set(entry, { pipeline, groups: session.guard(() => layouts.map(groupAt)) });
    }
    await recorder.play(launch.steps, kernels);
    return inspect(session, recorder, buffers, isZeroed);
  }
}
