import { isResource, sizeOf, type Variable } from '@trefoil/wgsl';
import type { Resource } from '../run/dispatch.js';
import { BindGroup, type Binding, checkAliasing, type Group, withOffsets } from './bind-group.js';
import { type Buffer, bytesOf, rangeOf } from './buffer.js';
import { Encoder, QuerySet, type Recording } from './commands.js';
import { type Context, need, sizeArgument, stateOf } from './context.js';
import { checkLimit } from './layouts.js';
import { ComputePipeline, type Pipeline } from './pipeline.js';

export class ComputePassEncoder extends Encoder {
  readonly #context: Context;
  readonly #recording: Recording;
  readonly #parent: object;
  readonly #timestamps: GPUComputePassTimestampWrites | undefined;
  readonly #groups: (Group | undefined)[] = [];
  readonly #immediates: Uint8Array;
  #pipeline: ComputePipeline | undefined;

  constructor(
    context: Context,
    recording: Recording,
    parent: object,
    { label, timestampWrites }: GPUComputePassDescriptor,
  ) {
    super(label);
    this.#context = context;
    this.#recording = recording;
    this.#parent = parent;
    this.#timestamps = timestampWrites && { ...timestampWrites };
    this.#immediates = new Uint8Array(context.limits.maxImmediateSize);
    recording.record(parent, 'beginComputePass', () => {
      recording.current = this;
      return this.#stamp(timestampWrites?.beginningOfPassWriteIndex);
    });
  }

  #stamp(index: number | undefined): (() => void) | undefined {
    if (index === undefined) return undefined;
    const times = stateOf(this.#context, 'the query set', this.#timestamps?.querySet, QuerySet);
    need(index < times.length, `the query set has no query ${index}`);
    return () => {
      times[index] = BigInt(Math.round(performance.now() * 1e6));
    };
  }

  setPipeline(pipeline: ComputePipeline): void {
    this.#recording.record(this, 'setPipeline', () => {
      stateOf(this.#context, 'the pipeline', pipeline, ComputePipeline);
      this.#recording.pipelines.add(pipeline);
      this.#pipeline = pipeline;
      return undefined;
    });
  }

  setBindGroup(
    index: number,
    group: BindGroup | null,
    offsets: Iterable<number> = [],
    start = 0,
    length?: number,
  ): void {
    this.#recording.record(this, 'setBindGroup', () => {
      checkLimit(this.#context, 'maxBindGroups', index + 1, 'the number of bind groups');
      const own = [...offsets].slice(start, length === undefined ? undefined : start + length);
      this.#groups[index] = group
        ? withOffsets(this.#context, stateOf(this.#context, 'the bind group', group, BindGroup), own)
        : undefined;
      for (const { owner } of this.#groups[index]?.bindings ?? []) if (owner) this.#recording.used.add(owner);
      return undefined;
    });
  }

  setImmediates(offset: number, data: AllowSharedBufferSource, start?: number, count?: number): void {
    const bytes = bytesOf(data, start, count);
    this.#recording.record(this, 'setImmediates', () => {
      need(offset % 4 === 0 && bytes.length % 4 === 0, 'the offset and the size must be multiples of 4');
      checkLimit(this.#context, 'maxImmediateSize', offset + bytes.length, 'the end of the data');
      this.#immediates.set(bytes, offset);
      return undefined;
    });
  }

  dispatchWorkgroups(x: number, y = 1, z = 1): void {
    const counts = [x, y, z].map((own) => sizeArgument('a number of workgroups', own));
    this.#recording.record(this, 'dispatchWorkgroups', () => {
      checkLimit(
        this.#context,
        'maxComputeWorkgroupsPerDimension',
        Math.max(...counts),
        'a number of workgroups',
      );
      return this.#dispatch(() => counts);
    });
  }

  dispatchWorkgroupsIndirect(buffer: Buffer, offset: number): void {
    this.#recording.record(this, 'dispatchWorkgroupsIndirect', () => {
      const bytes = rangeOf(this.#context, buffer, 'INDIRECT', offset, 12, 4);
      this.#recording.used.add(buffer);
      return this.#dispatch(() => {
        const counts = [...new Uint32Array(bytes().slice().buffer)];
        // WebGPU skips such a dispatch, with no error.
        return Math.max(...counts) > this.#context.limits.maxComputeWorkgroupsPerDimension
          ? [0, 0, 0]
          : counts;
      }, buffer);
    });
  }

  #dispatch(counts: () => number[], indirect?: Buffer): () => Promise<void> {
    const pipeline = this.#pipeline;
    need(pipeline, 'no pipeline is set');
    const { kernel, layout } = pipeline.state as Pipeline;
    const groups = layout.groups.map(({ slots, key }, index) => {
      const group = this.#groups[index];
      need(slots.length === 0 || group, `no bind group is set at index ${index}`);
      need(
        slots.length === 0 || group?.layout.key === key,
        `the bind group at index ${index} was not made for the pipeline's layout`,
      );
      return slots.length === 0 ? [] : (group as Group).bindings;
    });
    checkAliasing(groups.flat(), indirect);
    const resources = new Map<Variable, () => Resource>();
    for (const variable of kernel.entry.variables) {
      const immediates = variable.space === 'immediate' && this.#immediates.slice();
      if (immediates) resources.set(variable, () => immediates);
      if (!isResource(variable)) continue;
      const { slot, ranges, resource } = groups[variable.group].find(
        (own) => own.slot.binding === variable.binding,
      ) as Binding;
      const size = slot.kind === 'buffer' ? ranges[0][1] - ranges[0][0] : 0;
      need(
        size >= sizeOf(variable.type),
        `${variable.name} is bound to ${size} bytes, but needs at least ${sizeOf(variable.type)}`,
      );
      resources.set(variable, resource);
    }
    const { host, shadows } = this.#context;
    return () =>
      host.run(
        pipeline.label || pipeline.moduleLabel,
        kernel,
        counts(),
        new Map([...resources].map(([own, get]) => [own, get()])),
        shadows,
      );
  }

  end(): void {
    this.#recording.record(this, 'end', () => {
      this.#recording.current = this.#parent;
      return this.#stamp(this.#timestamps?.endOfPassWriteIndex);
    });
  }
}
