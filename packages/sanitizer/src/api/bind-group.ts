import type { Resource } from '../run/dispatch.js';
import { Buffer, rangeOf } from './buffer.js';
import { GPUTextureUsage } from './constants.js';
import { type Context, DeviceObject, Invalid, named, need, stateOf } from './context.js';
import { BindGroupLayout, checkLimit, type GroupLayout, type Slot } from './layouts.js';
import { Sampler, Texture, TextureView } from './texture.js';

export interface Binding {
  slot: Slot;
  /** A sampler has none. */
  owner?: Buffer | Texture;
  /** What it covers of its owner: a range of bytes, or of mip levels and of layers. */
  ranges: number[][];
  /** For when the work runs. */
  resource(): Resource;
}

function bindBuffer(context: Context, slot: Slot, buffer: Buffer, offset: number, size: number): Binding {
  const kind = slot.type === 'uniform' ? 'Uniform' : 'Storage';
  const alignment = context.limits[`min${kind}BufferOffsetAlignment`];
  const resource = rangeOf(
    context,
    buffer,
    kind === 'Uniform' ? 'UNIFORM' : 'STORAGE',
    offset,
    size,
    alignment,
  );
  checkLimit(context, `max${kind}BufferBindingSize`, size, 'its size');
  need(
    size >= (slot.minBindingSize || 1),
    `it has ${size} bytes, but needs at least ${slot.minBindingSize || 1}`,
  );
  need(kind === 'Uniform' || size % 4 === 0, `its size, ${size}, is no multiple of 4`);
  return { slot, owner: buffer, ranges: [[offset, offset + size]], resource };
}

function bindTexture(context: Context, slot: Slot, given: unknown): Binding {
  const view = stateOf(
    context,
    'the view',
    given instanceof Texture ? given.createView() : given,
    TextureView,
  );
  const [{ name, sampleType }, usage] = [
    view.format,
    slot.kind === 'texture' ? 'TEXTURE_BINDING' : 'STORAGE_BINDING',
  ] as const;
  need(view.usage & GPUTextureUsage[usage], `${named('the texture', view.texture)} lacks the usage ${usage}`);
  need(
    view.dimension === slot.viewDimension,
    `the view is ${view.dimension}, but the layout has ${slot.viewDimension}`,
  );
  if (slot.kind === 'storageTexture') {
    need(
      name === slot.format && view.levels.length === 1,
      `the view must have one mip level of ${slot.format}`,
    );
  } else {
    const canFilter = !name.endsWith('32float') || context.features.has('float32-filterable');
    const fits =
      slot.type === 'unfilterable-float'
        ? !sampleType.endsWith('int')
        : slot.type === sampleType && (slot.type !== 'float' || canFilter);
    need(fits, `${name} cannot be sampled as ${slot.type} on this device`);
  }
  return { slot, owner: view.texture, ranges: [view.mips, view.slices], resource: () => view };
}

function bind(context: Context, slot: Slot, resource: unknown): Binding {
  if (slot.kind === 'buffer') {
    const {
      buffer,
      offset = 0,
      size,
    } = (resource instanceof Buffer ? { buffer: resource } : resource) as {
      buffer: Buffer;
      offset?: number;
      size?: number;
    };
    need(buffer, 'the layout has a buffer there');
    return bindBuffer(context, slot, buffer, offset, size ?? buffer.size - offset);
  }
  if (slot.kind !== 'sampler') return bindTexture(context, slot, resource);
  const sampler = stateOf(context, 'the sampler', resource, Sampler);
  const filters = [sampler.minFilter, sampler.magFilter, sampler.mipmapFilter].includes('linear');
  need(
    !sampler.compare === (slot.type !== 'comparison') && !(filters && slot.type === 'non-filtering'),
    `the sampler is not of the type ${slot.type}`,
  );
  return { slot, ranges: [], resource: () => sampler };
}

export interface Group {
  layout: GroupLayout;
  bindings: Binding[];
}

export class BindGroup extends DeviceObject<Group> {
  constructor(context: Context, { label, layout: given, entries }: GPUBindGroupDescriptor) {
    super(context, label, 'createBindGroup', () => {
      const [layout, list] = [stateOf(context, 'the layout', given, BindGroupLayout), [...entries]];
      const [has, wanted] = [list, layout.slots].map((own) =>
        own
          .map(({ binding }) => binding)
          .sort((a, b) => a - b)
          .join(', '),
      );
      const note = layout.isAutomatic ? ': an automatic layout has only those that the entry point uses' : '';
      need(has === wanted, `the entries have the bindings [${has}], but the layout [${wanted}]${note}`);
      const bindings = layout.slots.map((slot) => {
        try {
          return bind(context, slot, list.find(({ binding }) => binding === slot.binding)?.resource);
        } catch (error) {
          throw error instanceof Invalid ? new Invalid(`binding ${slot.binding}: ${error.message}`) : error;
        }
      });
      return { layout, bindings };
    });
  }
}

export function withOffsets(
  context: Context,
  { layout, bindings }: Group,
  offsets: readonly number[],
): Group {
  const dynamic = bindings.filter(({ slot }) => slot.hasDynamicOffset);
  need(
    offsets.length === dynamic.length,
    `there are ${offsets.length} dynamic offsets, but the layout has ${dynamic.length}`,
  );
  const moved = (binding: Binding): Binding => {
    const [start, end] = binding.ranges[0];
    return bindBuffer(
      context,
      binding.slot,
      binding.owner as Buffer,
      start + offsets[dynamic.indexOf(binding)],
      end - start,
    );
  };
  return {
    layout,
    bindings: bindings.map((binding) => (binding.slot.hasDynamicOffset ? moved(binding) : binding)),
  };
}

const isWritable = ({ slot }: Binding): boolean =>
  ['storage', 'write-only', 'read-write'].includes(slot.type);

/** What one dispatch writes, it may not reach in any other way. The search for races rests on that. */
export function checkAliasing(bindings: readonly Binding[], indirect: unknown): void {
  for (const written of bindings.filter(isWritable)) {
    const what = named(
      written.owner instanceof Buffer ? 'the buffer' : 'the texture',
      written.owner as Buffer,
    );
    need(written.owner !== indirect, `${what} is both writable storage and the indirect buffer`);
    for (const other of bindings) {
      if (other === written || other.owner !== written.owner) continue;
      const overlaps = written.ranges.every(
        ([start, end], i) => start < other.ranges[i][1] && other.ranges[i][0] < end,
      );
      need(!overlaps || !isWritable(other), `${what} has writable bindings that overlap`);
      need(
        isWritable(other) || (!overlaps && other.owner instanceof Texture),
        `${what} is bound as writable storage and in another way, in one dispatch`,
      );
    }
  }
}
