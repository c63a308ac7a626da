// Bind group layouts and pipeline layouts: those that a program writes, and those that a shader implies.
import {
  type EntryPoint,
  type Expression,
  isResource,
  type NamedValue,
  nodesIn,
  type Resource,
  type ShaderFunction,
  sizeOf,
  type Variable,
} from '@trefoil/wgsl';
import { GPUShaderStage, type Limits } from './constants.js';
import { type Context, DeviceObject, need, stateOf } from './context.js';
import { isStorable } from './texture.js';

/** An entry of a layout, with its defaults filled in. `type` is a buffer's or a sampler's type, a sample type, or an access. */
export interface Slot {
  binding: number;
  visibility: number;
  kind: 'buffer' | 'sampler' | 'texture' | 'storageTexture';
  type: string;
  hasDynamicOffset?: boolean;
  minBindingSize?: number;
  viewDimension?: string;
  format?: string;
}

export interface GroupLayout {
  /** By rising binding. */
  slots: Slot[];
  /** Equal for layouts whose bind groups can stand for each other. */
  key: string;
  isAutomatic: boolean;
}

function slotOf(context: Context, entry: GPUBindGroupLayoutEntry): Slot {
  const { binding, visibility, buffer, sampler, texture, storageTexture, externalTexture } = entry;
  need(
    [buffer, sampler, texture, storageTexture, externalTexture].filter(Boolean).length === 1,
    `binding ${binding} must be of exactly one kind`,
  );
  need(
    binding < context.limits.maxBindingsPerBindGroup,
    `binding ${binding} exceeds the limit maxBindingsPerBindGroup`,
  );
  const common = { binding, visibility };
  if (buffer)
    return {
      ...common,
      kind: 'buffer',
      type: buffer.type ?? 'uniform',
      hasDynamicOffset: !!buffer.hasDynamicOffset,
      minBindingSize: buffer.minBindingSize ?? 0,
    };
  if (sampler) return { ...common, kind: 'sampler', type: sampler.type ?? 'filtering' };
  if (!storageTexture)
    return {
      ...common,
      kind: 'texture',
      type: texture?.sampleType ?? 'float',
      viewDimension: texture?.viewDimension ?? '2d',
    };
  const { access = 'write-only', format, viewDimension = '2d' } = storageTexture;
  need(
    isStorable(context, format, access === 'read-write'),
    `this device cannot bind ${format} as ${access} storage`,
  );
  return { ...common, kind: 'storageTexture', type: access, viewDimension, format };
}

const isStorageBuffer = ({ kind, type }: Slot): boolean => kind === 'buffer' && type !== 'uniform';

const COUNTED: Partial<Record<keyof Limits, (slot: Slot) => unknown>> = {
  maxStorageBuffersPerShaderStage: isStorageBuffer,
  maxUniformBuffersPerShaderStage: ({ type }) => type === 'uniform',
  maxSamplersPerShaderStage: ({ kind }) => kind === 'sampler',
  maxSampledTexturesPerShaderStage: ({ kind }) => kind === 'texture',
  maxStorageTexturesPerShaderStage: ({ kind }) => kind === 'storageTexture',
  maxDynamicStorageBuffersPerPipelineLayout: (slot) => slot.hasDynamicOffset && isStorageBuffer(slot),
  maxDynamicUniformBuffersPerPipelineLayout: (slot) => slot.hasDynamicOffset && slot.type === 'uniform',
};

export function checkLimit({ limits }: Context, name: keyof Limits, value: number, what: string): void {
  need(value <= limits[name], `${what} is ${value}, which exceeds the limit ${name}, ${limits[name]}`);
}

function checkCounts(context: Context, slots: readonly Slot[]): void {
  const visible = slots.filter(({ visibility }) => visibility & GPUShaderStage.COMPUTE);
  for (const [name, isCounted] of Object.entries(COUNTED))
    checkLimit(context, name as keyof Limits, visible.filter(isCounted).length, 'the number of bindings');
}

let automaticCount = 0;

/** Those of one automatic pipeline layout have its number, and match no others. */
function groupLayoutOf(
  context: Context,
  entries: Iterable<GPUBindGroupLayoutEntry>,
  pipeline = 0,
): GroupLayout {
  const slots = [...entries].map((entry) => slotOf(context, entry)).sort((a, b) => a.binding - b.binding);
  need(
    new Set(slots.map(({ binding }) => binding)).size === slots.length,
    'two entries have the same binding',
  );
  checkCounts(context, slots);
  return { slots, key: JSON.stringify([pipeline, slots]), isAutomatic: pipeline > 0 };
}

export class BindGroupLayout extends DeviceObject<GroupLayout> {
  static create(context: Context, { label, entries }: GPUBindGroupLayoutDescriptor): BindGroupLayout {
    return new BindGroupLayout(context, label, 'createBindGroupLayout', () =>
      groupLayoutOf(context, entries),
    );
  }
}

export interface Layout {
  groups: GroupLayout[];
  immediateSize: number;
}

function layoutOf(context: Context, groups: GroupLayout[], immediateSize: number): Layout {
  checkLimit(context, 'maxBindGroups', groups.length, 'the number of bind groups');
  checkLimit(context, 'maxImmediateSize', immediateSize, 'the size of the immediate data');
  checkCounts(
    context,
    groups.flatMap(({ slots }) => slots),
  );
  return { groups, immediateSize };
}

export class PipelineLayout extends DeviceObject<Layout> {
  constructor(
    context: Context,
    { label, bindGroupLayouts, immediateSize = 0 }: GPUPipelineLayoutDescriptor & { immediateSize?: number },
  ) {
    super(context, label, 'createPipelineLayout', () => {
      const groups = [...bindGroupLayouts].map((own) =>
        own ? stateOf(context, 'the bind group layout', own, BindGroupLayout) : groupLayoutOf(context, []),
      );
      need(
        !groups.some(({ isAutomatic }) => isAutomatic),
        "a bind group layout is from a pipeline whose layout is 'auto'",
      );
      return layoutOf(context, groups, immediateSize);
    });
  }
}

/** The textures that meet a sampler. `given` has the variable that each parameter stands for. */
function sampledIn(
  own: ShaderFunction,
  given = new Map<NamedValue, Variable | undefined>(),
): (Variable | undefined)[] {
  const variableOf = (node: Expression): Variable | undefined =>
    node.kind === 'variable' ? node.variable : node.kind === 'named' ? given.get(node.value) : undefined;
  return nodesIn(own.body).flatMap((node) => {
    if (node.kind === 'let') given.set(node.value, variableOf(node.initial));
    if (node.kind === 'builtin' && node.args.some(({ type }) => type.kind === 'sampler'))
      return node.args.map(variableOf);
    if (
      node.kind !== 'call' ||
      ![...node.callee.builtins].some((name) => /^texture(Sample|Gather)/.test(name))
    )
      return [];
    return sampledIn(
      node.callee,
      new Map(node.args.map((arg, i) => [node.callee.parameters[i], variableOf(arg)])),
    );
  });
}

function entryFor(
  { binding, type, space, isWritable }: Resource,
  isSampled: boolean,
): GPUBindGroupLayoutEntry {
  const common = { binding, visibility: GPUShaderStage.COMPUTE };
  if (type.kind === 'sampler')
    return { ...common, sampler: { type: type.isComparison ? 'comparison' : 'filtering' } };
  if (type.kind !== 'texture')
    return {
      ...common,
      buffer: {
        type: space === 'uniform' ? space : isWritable ? 'storage' : 'read-only-storage',
        minBindingSize: sizeOf(type),
      },
    };
  const { storage, dimension: viewDimension, scalar, isDepth } = type;
  if (storage) {
    const access = (
      storage.access === 'read_write' ? 'read-write' : `${storage.access}-only`
    ) as GPUStorageTextureAccess;
    return {
      ...common,
      storageTexture: { access, format: storage.format as GPUTextureFormat, viewDimension },
    };
  }
  const float = isDepth ? 'depth' : isSampled ? 'float' : 'unfilterable-float';
  return {
    ...common,
    texture: { sampleType: scalar === 'f32' ? float : scalar === 'u32' ? 'uint' : 'sint', viewDimension },
  };
}

/** The slot must be the one that the shader implies, but for what a shader cannot say. */
function checkSlot(resource: Resource, implied: Slot, slot: Slot | undefined): void {
  const where = `${resource.name}, at @group(${resource.group}) @binding(${resource.binding}),`;
  need(
    slot && slot.visibility & GPUShaderStage.COMPUTE,
    `${where} is not in the layout, or not visible to the compute stage`,
  );
  const loosely = ({ kind, type, viewDimension, format }: Slot): string =>
    [kind, type.replace(/^(non-|unfilterable-)/, ''), viewDimension, format].filter(Boolean).join(' ');
  const isWider = implied.type === 'write-only' && slot.type === 'read-write';
  need(
    loosely(isWider ? { ...slot, type: implied.type } : slot) === loosely(implied),
    `${where} is a ${loosely(implied)}, but the layout has a ${loosely(slot)}`,
  );
  need(
    !slot.minBindingSize || slot.minBindingSize >= sizeOf(resource.type),
    `${where} needs ${sizeOf(resource.type)} bytes, which is over the layout's minBindingSize`,
  );
}

/** Checks a pipeline's layout against its entry point, or without one makes the automatic layout. */
export function layoutFor(context: Context, entry: EntryPoint, given: Layout | undefined): Layout {
  const [variables, sampled] = [[...entry.variables], sampledIn(entry)];
  const entries = new Map(
    variables.filter(isResource).map((own) => [own, entryFor(own, sampled.includes(own))]),
  );
  const immediateSize = Math.max(
    0,
    ...variables.filter(({ space }) => space === 'immediate').map(({ type }) => sizeOf(type)),
  );
  if (given) {
    for (const [own, implied] of entries)
      checkSlot(
        own,
        slotOf(context, implied),
        given.groups[own.group]?.slots.find(({ binding }) => binding === own.binding),
      );
    need(
      immediateSize <= given.immediateSize,
      `the shader has ${immediateSize} bytes of immediate data, which is over the layout's immediateSize`,
    );
    return given;
  }
  const [number, length] = [
    ++automaticCount,
    Math.max(0, ...[...entries.keys()].map(({ group }) => group + 1)),
  ];
  checkLimit(context, 'maxBindGroups', length, 'the number of bind groups');
  const groups = Array.from({ length }, (_, index) =>
    groupLayoutOf(
      context,
      [...entries].flatMap(([{ group }, own]) => (group === index ? own : [])),
      number,
    ),
  );
  return layoutOf(context, groups, immediateSize);
}
