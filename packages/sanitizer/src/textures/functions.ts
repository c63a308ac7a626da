// WGSL's texture functions. Each argument comes as a list of its scalars.
import type { TextureType, Variable } from '@trefoil/wgsl';
import type { Invocation } from '../run/invocation.js';
import type { Shadow } from '../run/shadow.js';
import type { Workgroup } from '../run/workgroup.js';
import { type Level, texelAt, texelIndex, type View } from './image.js';
import { detailOf, gather, type Lookup, sample } from './sampling.js';

export class BoundTexture {
  readonly name: string;
  readonly type: TextureType;
  readonly view: View;
  readonly shadow: Shadow | undefined;
  readonly readsZeroOutside: boolean;

  constructor({ name, type }: Variable, view: View, shadow: Shadow | undefined, readsZeroOutside: boolean) {
    this.name = name;
    this.type = type as TextureType;
    this.view = view;
    this.shadow = shadow;
    this.readsZeroOutside = readsZeroOutside;
  }

  get isArray(): boolean {
    return this.type.dimension.endsWith('array');
  }

  /** How many numbers an address has, with its layer. */
  get axes(): number {
    return this.type.dimension === '1d' ? 1 : this.type.dimension === '2d' ? 2 : 3;
  }

  addressOf(index: number): string {
    const [{ width, height }] = this.view.levels;
    const address = [index % width, Math.floor(index / width) % height, Math.floor(index / (width * height))];
    return `'s texel (${address.slice(0, this.axes).join(', ')})`;
  }
}

interface Caller {
  workgroup: Workgroup;
  invocation: Invocation;
  site: number;
}

type Numbers = number[];

function levelOf(
  { workgroup, invocation, site }: Caller,
  { view: { levels }, name }: BoundTexture,
  level = 0,
): Level {
  if (!levels[level]) workgroup.outside(invocation, site, `mip level ${level}`, levels.length, name);
  return levels[level] ?? levels[level < 0 ? 0 : levels.length - 1];
}

/** The nearest address that there is, and whether that is the one asked for. */
function locate(
  { workgroup, invocation, site }: Caller,
  texture: BoundTexture,
  level: Level,
  address: Numbers,
): [Numbers, boolean] {
  const sizes = [level.width, level.height, level.depth];
  const nearest = sizes.map((size, axis) => Math.max(0, Math.min(address[axis] ?? 0, size - 1)));
  const isInside = address.every((own, axis) => own === nearest[axis]);
  if (!isInside)
    workgroup.outside(
      invocation,
      site,
      `texel (${address.join(', ')})`,
      sizes.slice(0, address.length).join(' × '),
      texture.name,
    );
  return [nearest, isInside];
}

/** Takes the layer, if there is one, off the front of `rest`. */
function lookupOf(
  texture: BoundTexture,
  sampler: GPUSamplerDescriptor,
  coordinates: Numbers,
  rest: Numbers[],
): Lookup {
  const [layer] = texture.isArray ? (rest.shift() as Numbers) : [0];
  return { view: texture.view, dimension: texture.type.dimension, sampler, coordinates, layer, offset: [] };
}

type Sampling = (lookup: Lookup, ...rest: Numbers[]) => Numbers;

const sampling =
  (run: Sampling) =>
  (
    _: Caller,
    [texture]: BoundTexture[],
    [sampler]: GPUSamplerDescriptor[],
    coordinates: Numbers,
    ...rest: Numbers[]
  ): Numbers => {
    const lookup = lookupOf(texture, sampler, coordinates, rest);
    return run(lookup, ...rest);
  };

const gatherFrom = (component: number): ReturnType<typeof sampling> =>
  sampling((lookup, offset = []) => gather({ ...lookup, offset }, component));

export const TEXTURE_FUNCTIONS: Readonly<Record<string, unknown>> = {
  textureDimensions(caller: Caller, [texture]: BoundTexture[], [level]: Numbers = []): Numbers {
    const { width, height, depth } = levelOf(caller, texture, level);
    return [width, height, depth];
  },
  textureNumLayers: (_: Caller, [{ view, type }]: BoundTexture[]) => [
    view.levels[0].depth / (type.dimension === 'cube-array' ? 6 : 1),
  ],
  textureNumLevels: (_: Caller, [{ view }]: BoundTexture[]) => [view.levels.length],

  textureLoad(caller: Caller, [texture]: BoundTexture[], ...rest: Numbers[]): Numbers {
    const numbers = rest.flat();
    const level = levelOf(caller, texture, numbers[texture.axes]);
    const [[x, y, z], isInside] = locate(caller, texture, level, numbers.slice(0, texture.axes));
    if (isInside) texture.shadow?.read(texelIndex(level, x, y, z), caller.invocation.mark | caller.site);
    return isInside || !texture.readsZeroOutside ? texelAt(texture.view, level, x, y, z) : [0, 0, 0, 0];
  },
  textureStore(caller: Caller, [texture]: BoundTexture[], ...rest: Numbers[]): void {
    const [{ format, levels }, texel] = [texture.view, rest.pop() as Numbers];
    const [[x, y, z], isInside] = locate(caller, texture, levels[0], rest.flat());
    if (!isInside) return;
    texture.shadow?.write(texelIndex(levels[0], x, y, z), caller.invocation.mark | caller.site);
    format.encode(levels[0].data, texelIndex(levels[0], x, y, z) * format.bytes, texel);
  },

  textureSampleLevel: sampling((lookup, [level], offset = []) => sample({ ...lookup, offset }, level)),
  textureSampleGrad: sampling((lookup, dx, dy, offset = []) =>
    sample({ ...lookup, offset }, detailOf(lookup, [dx, dy])),
  ),
  textureSampleCompareLevel: sampling((lookup, [reference], offset = []) =>
    sample({ ...lookup, reference, offset }, 0),
  ),
  textureSampleBaseClampToEdge: sampling((lookup) => {
    const [{ width, height }] = lookup.view.levels;
    const halves = [0.5 / width, 0.5 / height];
    return sample(
      {
        ...lookup,
        coordinates: halves.map((half, axis) => Math.max(half, Math.min(lookup.coordinates[axis], 1 - half))),
      },
      0,
    );
  }),
  textureGatherCompare: sampling((lookup, [reference], offset = []) =>
    gather({ ...lookup, reference, offset }, 0),
  ),
  /** Only that of a depth texture has no component before it. */
  textureGather(caller: Caller, ...args: unknown[][]): Numbers {
    const [component] = args[0][0] instanceof BoundTexture ? [0] : (args.shift() as Numbers);
    return gatherFrom(component)(caller, ...(args as [BoundTexture[], GPUSamplerDescriptor[], Numbers]));
  },
};
