// Runs a launch file's plan on one device.
import { messageOf, TrefoilError } from '@trefoil/core';
import { BufferUsage, type Session, TextureUsage } from '@trefoil/runtime-webgpu';
import { maxBindingBytes, runSession, STORAGE_USAGE } from '@trefoil/runtime-webgpu/internal';
import type { Opened, Outcome } from '../check/runner.js';
import type { Failure } from '../contract/failure.js';
import { product } from '../contract/signature.js';
import { type Block, launchError } from '../launch/call.js';
import type { PlannedPass, ShaderPlan } from '../launch/shader.js';
import { compileShader, notLoaded, outcomeOfError, runsOn, type ShaderCall } from './host.js';

/** A copy between a texture and a buffer has rows of a multiple of this. */
const ROW_BYTES = 256;

export function texelBytesOf(format: string): number {
  if (format === 'depth16unorm') return 2;
  if (/^(rgb10a2|rg11b10)/.test(format)) return 4;
  const [, channels, bits] = /^([rgba]+)(8|16|32)(?:unorm|snorm|uint|sint|float)/.exec(format) ?? [];
  if (!channels)
    throw launchError(`a texture's format is ${format}, but must have channels of 8, 16 or 32 bits`);
  return (channels.length * Number(bits)) / 8;
}

export class PlanHost {
  readonly #device: GPUDevice;
  readonly #modules = new Map<string, GPUShaderModule | Failure[]>();
  readonly #pipelines = new Map<string, GPUComputePipeline>();

  constructor(device: GPUDevice) {
    this.#device = device;
  }

  /** With `source` alone, that is only compiled. */
  async call({ plan, source }: ShaderCall): Promise<Outcome & Opened> {
    const device = this.#device;
    const compiled = source === undefined ? undefined : await this.#compile(source);
    if (!plan) return { failures: Array.isArray(compiled) ? compiled : [], runsOn: runsOn(device) };
    const { maxTextureDimension2D } = device.limits;
    if (plan.blocks.some(({ bytes }) => bytes.length > maxBindingBytes(device)))
      return { failures: [], leftOut: `this device binds at most ${maxBindingBytes(device)} bytes` };
    if (
      plan.blocks.some(({ texture }) =>
        texture?.size.some((side) => side > maxTextureDimension2D || side === 0),
      )
    )
      return {
        failures: [],
        leftOut: `a side of a texture is from 1 to ${maxTextureDimension2D} on this device`,
      };
    const pipelines: GPUComputePipeline[] = [];
    for (const pass of plan.passes) {
      const pipeline = await this.#pipelineOf(pass);
      if (Array.isArray(pipeline)) return { failures: pipeline };
      pipelines.push(pipeline);
    }
    const textures: GPUTexture[] = [];
    return runSession(device, (session) => this.#run(session, plan, pipelines, textures))
      .catch(outcomeOfError)
      .finally(() => {
        for (const texture of textures) texture.destroy();
      });
  }

  async #compile(source: string): Promise<GPUShaderModule | Failure[]> {
    if (!this.#modules.has(source)) this.#modules.set(source, await compileShader(this.#device, source));
    return this.#modules.get(source) as GPUShaderModule;
  }

  async #pipelineOf({
    source,
    entry: entryPoint,
    constants,
  }: PlannedPass): Promise<GPUComputePipeline | Failure[]> {
    const [module, key] = [await this.#compile(source), JSON.stringify([entryPoint, constants]) + source];
    if (Array.isArray(module)) return module;
    try {
      if (!this.#pipelines.has(key))
        this.#pipelines.set(
          key,
          await this.#device.createComputePipelineAsync({
            layout: 'auto',
            compute: { module, entryPoint, constants },
          }),
        );
      return this.#pipelines.get(key) as GPUComputePipeline;
    } catch (cause) {
      return [notLoaded(messageOf(cause))];
    }
  }

  /** Gives what to bind, and how to read it back. */
  #place(
    session: Session,
    { bytes, texture: wanted, isWritten }: Block,
    textures: GPUTexture[],
  ): { resource: GPUBindingResource; read(): Promise<Uint8Array> } {
    const { queue } = this.#device;
    if (!wanted) {
      const buffer = session.buffer('array', bytes.length, STORAGE_USAGE | BufferUsage.UNIFORM);
      session.guard(() => queue.writeBuffer(buffer, 0, bytes as Uint8Array<ArrayBuffer>));
      return {
        resource: { buffer, size: bytes.length },
        read: async () => new Uint8Array(await session.read(buffer, bytes.length)),
      };
    }
    const [format, size] = [wanted.format as GPUTextureFormat, [...wanted.size]];
    const [rowBytes, rows] = [size[0] * texelBytesOf(format), product(size.slice(1))];
    if (Math.ceil((rowBytes * rows) / 4) * 4 !== bytes.length)
      throw launchError(
        `a texture of ${size.join(' × ')} in ${format} has ${rowBytes * rows} bytes, but its array has ${bytes.length}`,
      );
    const usage =
      TextureUsage.COPY_SRC |
      TextureUsage.COPY_DST |
      TextureUsage.TEXTURE_BINDING |
      (isWritten ? TextureUsage.STORAGE_BINDING : 0);
    const dimension = wanted.dimension === '1d' || wanted.dimension === '3d' ? wanted.dimension : '2d';
    const texture = session.guard(() => this.#device.createTexture({ format, size, usage, dimension }));
    textures.push(texture);
    session.guard(() =>
      queue.writeTexture(
        { texture },
        bytes as Uint8Array<ArrayBuffer>,
        { bytesPerRow: rowBytes, rowsPerImage: size[1] },
        size,
      ),
    );
    const read = async (): Promise<Uint8Array> => {
      const bytesPerRow = Math.ceil(rowBytes / ROW_BYTES) * ROW_BYTES;
      const buffer = session.buffer('texels', bytesPerRow * rows);
      session.submit('texels', (encoder) =>
        encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow, rowsPerImage: size[1] }, size),
      );
      const [padded, dense] = [
        new Uint8Array(await session.read(buffer, bytesPerRow * rows)),
        new Uint8Array(bytes),
      ];
      for (let row = 0; row < rows; row++)
        dense.set(padded.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), row * rowBytes);
      return dense;
    };
    return { resource: session.guard(() => texture.createView({ dimension: wanted.dimension })), read };
  }

  async #run(
    session: Session,
    { blocks, passes }: ShaderPlan,
    pipelines: GPUComputePipeline[],
    textures: GPUTexture[],
  ): Promise<Outcome> {
    const device = this.#device;
    const placed = blocks.map((block) => this.#place(session, block, textures));
    const tooMany = passes.find(({ workgroups }) => Math.max(...workgroups) > 65_535);
    if (tooMany) {
      const message = `${tooMany.entry} is dispatched with ${tooMany.workgroups.join(' × ')} workgroups, but an axis may have at most 65,535: export the sizes that it supports`;
      throw new TrefoilError('gpu-validation', message);
    }
    session.submit('port', (encoder) => {
      const pass = encoder.beginComputePass();
      for (const [i, { bindings, workgroups }] of passes.entries()) {
        if (product(workgroups) === 0) continue;
        pass.setPipeline(pipelines[i]);
        for (let index = 0; index <= Math.max(-1, ...bindings.map(({ group }) => group)); index++) {
          const entries = bindings
            .filter(({ group }) => group === index)
            .map(({ binding, to }) => ({
              binding,
              resource: typeof to === 'number' ? placed[to].resource : device.createSampler(to),
            }));
          pass.setBindGroup(
            index,
            device.createBindGroup({ layout: pipelines[i].getBindGroupLayout(index), entries }),
          );
        }
        pass.dispatchWorkgroups(...(workgroups as [number, number, number]));
      }
      pass.end();
    });
    const output: Record<number, Uint8Array> = {};
    for (const [i, { isWritten }] of blocks.entries()) if (isWritten) output[i] = await placed[i].read();
    return { output, failures: [] };
  }
}
