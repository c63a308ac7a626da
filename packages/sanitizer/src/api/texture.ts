import { type Format, formatOf } from '../textures/formats.js';
import type { Level, View } from '../textures/image.js';
import { GPUTextureUsage } from './constants.js';
import { type Context, DeviceObject, named, need, sizeArgument } from './context.js';

export function extentOf(size: GPUExtent3D): number[] {
  const [width, height = 1, depth = 1] =
    Symbol.iterator in size ? size : [size.width, size.height, size.depthOrArrayLayers];
  return [width, height, depth].map((own) => sizeArgument('a size', own));
}

function supportedFormat(context: Context, name: string): Format {
  const format = formatOf(name);
  if (!format) throw context.unsupported(`the texture format ${name}`);
  return format;
}

/** Whether a device can bind a format as a storage texture. */
export function isStorable({ features }: Context, format: string, isReadWrite = false): boolean {
  if (isReadWrite)
    return (
      /^r32/.test(format) ||
      (features.has('texture-formats-tier2') && /^(r|rgba)(8unorm|(8|16|32)(.int|float))$/.test(format))
    );
  if (format === 'bgra8unorm') return features.has('bgra8unorm-storage');
  return (
    /^(rgba8|rgba16(.int|float)|(r|rg|rgba)32)[a-z]*$/.test(format) ||
    (features.has('texture-formats-tier1') && !/srgb|depth|9e5/.test(format))
  );
}

export class Texture extends DeviceObject<View> {
  readonly width: number;
  readonly height: number;
  readonly depthOrArrayLayers: number;
  readonly mipLevelCount: number;
  readonly sampleCount = 1;
  readonly dimension: string;
  readonly format: string;
  readonly usage: number;
  readonly #viewFormats: string[];
  #isDestroyed = false;

  constructor(context: Context, descriptor: GPUTextureDescriptor) {
    const { label, usage, dimension = '2d', mipLevelCount = 1, sampleCount = 1 } = descriptor;
    const [sizes, format, { limits }] = [
      extentOf(descriptor.size),
      supportedFormat(context, descriptor.format),
      context,
    ];
    if (sampleCount !== 1)
      throw context.unsupported('multisampled textures, which only a render pass can fill');
    super(context, label, 'createTexture', () => {
      const most = {
        '1d': [limits.maxTextureDimension1D, 1, 1],
        '2d': [limits.maxTextureDimension2D, limits.maxTextureDimension2D, limits.maxTextureArrayLayers],
        '3d': sizes.map(() => limits.maxTextureDimension3D),
      }[dimension];
      need(
        sizes.every((own, axis) => own > 0 && own <= most[axis]),
        `the size ${sizes.join(' × ')} is empty, or exceeds the limit of ${most.join(' × ')}`,
      );
      const longest = dimension === '1d' ? 1 : Math.max(...sizes.slice(0, dimension === '3d' ? 3 : 2));
      need(
        mipLevelCount > 0 && 2 ** (mipLevelCount - 1) <= longest,
        `it cannot have ${mipLevelCount} mip levels`,
      );
      need(usage > 0, 'it has no usage');
      need(
        !(usage & GPUTextureUsage.STORAGE_BINDING) || isStorable(context, format.name),
        `this device cannot bind ${format.name} as storage`,
      );
      const levels = Array.from({ length: mipLevelCount }, (_, level): Level => {
        const [width, height, depth] = sizes.map((own, axis) =>
          axis < 2 || dimension === '3d' ? Math.max(1, own >> level) : own,
        );
        return {
          width,
          height,
          depth,
          data: new DataView(new ArrayBuffer(width * height * depth * format.bytes)),
        };
      });
      return { format, levels };
    });
    [this.width, this.height, this.depthOrArrayLayers] = sizes;
    this.mipLevelCount = mipLevelCount;
    this.dimension = dimension;
    this.format = format.name;
    this.usage = usage;
    this.#viewFormats = [format.name, ...(descriptor.viewFormats ?? [])];
  }

  checkAvailable(): void {
    need(!this.#isDestroyed, `${named('the texture', this)} is destroyed`);
  }

  createView(descriptor: GPUTextureViewDescriptor = {}): TextureView {
    const layers = this.dimension === '3d' ? 1 : this.depthOrArrayLayers;
    const {
      baseMipLevel = 0,
      baseArrayLayer = 0,
      dimension = layers > 1 ? '2d-array' : this.dimension,
      format = this.format,
    } = descriptor;
    const usualLayers = dimension.endsWith('array') ? layers - baseArrayLayer : dimension === 'cube' ? 6 : 1;
    const { mipLevelCount = this.mipLevelCount - baseMipLevel, arrayLayerCount = usualLayers } = descriptor;
    const [mips, slices] = [
      [baseMipLevel, baseMipLevel + mipLevelCount],
      [baseArrayLayer, baseArrayLayer + arrayLayerCount],
    ];
    return new TextureView(this.context, descriptor.label, 'createView', () => {
      need(this.state, `${named('the texture', this)} is invalid, from an earlier error`);
      need(this.#viewFormats.includes(format), `${format} is not among the texture's viewFormats`);
      need(
        mipLevelCount > 0 && mips[1] <= this.mipLevelCount && arrayLayerCount > 0 && slices[1] <= layers,
        'the texture lacks those mip levels or layers',
      );
      const fits = dimension.startsWith('cube')
        ? this.dimension === '2d' && this.width === this.height && arrayLayerCount % 6 === 0
        : dimension.startsWith(this.dimension);
      need(
        fits && (dimension.endsWith('array') || arrayLayerCount === usualLayers),
        `the texture has no ${dimension} view of ${arrayLayerCount} layers`,
      );
      const levels = this.state.levels.slice(...mips).map((level) => {
        if (dimension === '3d') return level;
        const bytes = level.data.byteLength / layers;
        return {
          ...level,
          depth: arrayLayerCount,
          data: new DataView(level.data.buffer, baseArrayLayer * bytes, arrayLayerCount * bytes),
        };
      });
      return {
        texture: this,
        format: supportedFormat(this.context, format),
        levels,
        dimension,
        mips,
        slices,
        usage: descriptor.usage || this.usage,
      };
    });
  }

  destroy(): void {
    this.#isDestroyed = true;
  }
}

export interface ViewState extends View {
  texture: Texture;
  dimension: string;
  usage: number;
  /** The first, and the one after the last. */
  mips: number[];
  slices: number[];
}

export class TextureView extends DeviceObject<ViewState> {}

export class Sampler extends DeviceObject<GPUSamplerDescriptor> {
  constructor(context: Context, descriptor: GPUSamplerDescriptor = {}) {
    super(context, descriptor.label, 'createSampler', () => ({ ...descriptor }));
  }
}
