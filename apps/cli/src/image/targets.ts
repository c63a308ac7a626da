// What each format can hold, and which extension names it.

import { extname } from 'node:path';
import { type ImageLayout, type PixelType, TrefoilError } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import type { ImageFormat } from './types.js';

interface Capacity {
  name: string;
  extensions: readonly string[];
  types: readonly PixelType[];
  channels: readonly number[];
  /** White is the type's largest value, or the header's maxval. Without either, samples are plain numbers. */
  white?: 'type' | 'maxval';
  maxSide?: number;
}

const INTEGERS = ['u8', 'u16'] as const;
const ANY = [1, 2, 3, 4];

export const FORMATS: Readonly<Record<ImageFormat, Capacity>> = {
  png: { name: 'PNG', extensions: ['.png'], types: INTEGERS, channels: ANY, white: 'type' },
  jpeg: {
    name: 'JPEG',
    extensions: ['.jpg', '.jpeg'],
    types: ['u8'],
    channels: [1, 3],
    white: 'type',
    maxSide: 65500,
  },
  webp: { name: 'WebP', extensions: ['.webp'], types: ['u8'], channels: ANY, white: 'type', maxSide: 16383 },
  tiff: {
    name: 'TIFF',
    extensions: ['.tif', '.tiff'],
    types: [...INTEGERS, 'f32'],
    channels: ANY,
    white: 'type',
  },
  pbm: { name: 'PBM', extensions: ['.pbm'], types: ['u8'], channels: [1], white: 'maxval' },
  pgm: { name: 'PGM', extensions: ['.pgm', '.pnm'], types: INTEGERS, channels: [1], white: 'maxval' },
  ppm: { name: 'PPM', extensions: ['.ppm', '.pnm'], types: INTEGERS, channels: [3], white: 'maxval' },
  pam: { name: 'PAM', extensions: ['.pam'], types: INTEGERS, channels: ANY, white: 'maxval' },
  pfm: { name: 'PFM', extensions: ['.pfm'], types: ['f32'], channels: [1, 3] },
  npy: { name: '.npy', extensions: ['.npy'], types: ['u8', 'u16', 'f32'], channels: ANY },
};

const ALL = Object.keys(FORMATS) as ImageFormat[];

/** `channels` decides between the two formats of .pnm. */
export function formatOfPath(path: string, channels = 1): ImageFormat {
  const named = ALL.filter((format) => FORMATS[format].extensions.includes(extname(path).toLowerCase()));
  if (named.length > 0)
    return named.find((format) => FORMATS[format].channels.includes(channels)) ?? named[0];
  const extensions = new Set(ALL.flatMap((format) => FORMATS[format].extensions));
  throw refusal(`${path}: the extension gives the format, and must be one of ${[...extensions].join(' ')}`);
}

/** What of the image the format cannot hold, and any flag that would mend it. */
function obstacle(format: ImageFormat, layout: ImageLayout, maxval?: number): [string, string?] | undefined {
  const { types, channels, white, maxSide = Infinity } = FORMATS[format];
  if (!channels.includes(layout.channels)) {
    return [layout.alpha ? 'alpha' : `${layout.channels} channel${layout.channels === 1 ? '' : 's'}`];
  }
  if (white === 'type' && layout.channels % 2 === 0 && !layout.alpha) {
    return [`${layout.channels} channels without alpha`, '--alpha if the last one is alpha'];
  }
  if (Math.max(layout.width, layout.height) > maxSide) return [`a side of over ${maxSide} pixels`];
  if (format === 'pbm' && maxval !== 1) return ['shades of grey'];
  if (!types.includes(layout.type)) return [`${layout.type} samples`, `--output-type ${types.join(' or ')}`];
  return undefined;
}

export function checkFits(path: string, format: ImageFormat, layout: ImageLayout, maxval?: number): void {
  const found = obstacle(format, layout, maxval);
  if (!found) return;
  const [what, flag] = found;
  const others = ALL.filter((other) => !obstacle(other, layout, maxval)).map(
    (other) => FORMATS[other].extensions[0],
  );
  throw new TrefoilError(
    'lossy-conversion',
    `${path}: ${FORMATS[format].name} output cannot hold ${what}; ${flag ? `give ${flag}, or ` : ''}write ${others.join(' or ')}`,
  );
}
