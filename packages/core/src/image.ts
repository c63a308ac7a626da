import { checkFlag, checkInteger } from './arguments.js';
import { MAX_COUNT } from './elements.js';
import { invalidArgument, TrefoilError, tagOf } from './errors.js';

export const PIXEL_TYPES = ['u8', 'u16', 'f32'] as const;
export type PixelType = (typeof PIXEL_TYPES)[number];
export type PixelArray = Uint8Array | Uint8ClampedArray | Uint16Array | Float32Array;

/** Rows from the top, with channels interleaved and no padding. A browser's ImageData is one. */
export interface Image<Data = PixelArray> {
  data: Data;
  width: number;
  height: number;
  /** 1 to 4. The default is what the length of `data` implies. */
  channels?: number;
  /** Whether the last of 2 or 4 channels is alpha, not premultiplied. The default is true for ImageData only. */
  alpha?: boolean;
}

/** All about an image but its data. */
export interface ImageLayout {
  type: PixelType;
  width: number;
  height: number;
  channels: number;
  alpha: boolean;
}

/** Leaves room for a border around the image within 32-bit signed coordinates. */
const MAX_SIDE = 2 ** 27;

const TYPE_OF_TAG: Readonly<Record<string, PixelType | undefined>> = {
  Uint8Array: 'u8',
  Uint8ClampedArray: 'u8',
  Uint16Array: 'u16',
  Float32Array: 'f32',
};

export function checkLayout(type: PixelType, image: Omit<Image, 'data'>, leastSide = 1): ImageLayout {
  const width = checkInteger('width', image.width, leastSide, MAX_SIDE);
  const height = checkInteger('height', image.height, leastSide, MAX_SIDE);
  const channels = checkInteger('channels', image.channels ?? 1, 1, 4);
  const alpha = checkFlag('alpha', image.alpha);
  if (alpha && channels % 2 !== 0) throw invalidArgument('channels', channels, '2 or 4 when alpha is true');
  if (width * height * channels > MAX_COUNT) {
    throw new TrefoilError(
      'limit-exceeded',
      `the image has ${width} × ${height} × ${channels} samples, but may have at most ${MAX_COUNT}`,
    );
  }
  return { type, width, height, channels, alpha };
}

/** Checks an image, and fills in its defaults. No file or texture is empty, so a side of 0 must be asked for. */
export function layoutOf(image: Image, { mayBeEmpty = false } = {}): ImageLayout {
  if (typeof image !== 'object' || image === null) {
    throw invalidArgument('image', image, 'an object with data, width and height');
  }
  const { data, width, height } = image;
  const type = TYPE_OF_TAG[tagOf(data)];
  if (!type)
    throw invalidArgument('data', data, 'a Uint8Array, Uint8ClampedArray, Uint16Array or Float32Array');
  const leastSide = mayBeEmpty && data.length === 0 ? 0 : 1;
  const pixelCount =
    checkInteger('width', width, leastSide, MAX_SIDE) * checkInteger('height', height, leastSide, MAX_SIDE);
  const implied = pixelCount > 0 ? data.length / pixelCount : (image.channels ?? (image.alpha ? 4 : 1));
  const channels = checkInteger(
    'channels',
    image.channels ?? Math.min(4, Math.max(1, Math.round(implied))),
    1,
    4,
  );
  if (channels !== implied) {
    const rule = `${width} × ${height} × ${image.channels ?? '1 to 4'} (width × height × channels)`;
    throw invalidArgument("data's length", data.length, rule);
  }
  // Slices would be read as channels. Decoders, whose `depth` is a number of bits, also say `channels` or `alpha`.
  const { depth } = image as { depth?: unknown };
  const isGuessed = image.channels === undefined && image.alpha === undefined;
  if (isGuessed && typeof depth === 'number' && depth > 1 && channels % depth === 0) {
    throw invalidArgument(
      'depth',
      depth,
      'given as channels, if they are interleaved: an image has two axes',
    );
  }
  // By its shape, since canvases outside browsers have ImageData classes of their own.
  const isImageData = tagOf(data) === 'Uint8ClampedArray' && channels === 4 && image.channels === undefined;
  return checkLayout(type, { width, height, channels, alpha: image.alpha ?? isImageData }, leastSide);
}
