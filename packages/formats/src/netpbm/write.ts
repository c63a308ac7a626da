import { type Image, type ImageLayout, layoutOf, type PixelArray, TrefoilError } from '@trefoil/core';
import {
  checkChoice,
  checkFlag,
  checkInteger,
  checkOptionNames,
  invalidArgument,
} from '@trefoil/core/internal';
import { NATIVE_ORDER, swapBytes } from '../npy/layout.js';
import { MAX_MAXVAL, type NetpbmFormat } from './header.js';
import { findExcess, flipRows } from './raw.js';

export interface WriteNetpbmOptions {
  /** Defaults to PFM for floats, PGM or PPM for 1 or 3 channels, and PAM for the rest. */
  format?: NetpbmFormat | undefined;
  /** Defaults to the image's own `maxval`, or else to its type's largest value. Samples are not rescaled. */
  maxval?: number | undefined;
  /** Samples as text: P1, P2 or P3. */
  plain?: boolean | undefined;
  /** PFM's. Defaults to the image's own `scale`, or else to 1. Its sign is ignored, and samples are not rescaled. */
  scale?: number | undefined;
}

const CHANNELS: Readonly<Record<NetpbmFormat, readonly number[]>> = {
  pbm: [1],
  pgm: [1],
  ppm: [3],
  pam: [1, 2, 3, 4],
  pfm: [1, 3],
};
/** A line of a plain file may have 70 characters. */
const SAMPLES_PER_LINE = 9;

function defaultFormat({ type, channels }: ImageLayout): NetpbmFormat {
  if (type === 'f32') return 'pfm';
  return channels === 1 ? 'pgm' : channels === 3 ? 'ppm' : 'pam';
}

/** The minus says little-endian. */
function scaleText(scale: number): string {
  if (!Number.isFinite(scale) || scale === 0)
    throw invalidArgument('scale', scale, 'a finite number other than 0');
  return `-${Math.abs(scale)}`.replace(/^-\d+$/, '$&.0');
}

function headerOf(
  format: NetpbmFormat,
  plain: boolean,
  layout: ImageLayout,
  maxval: number,
  scale = 1,
): string {
  const { width, height, channels, alpha } = layout;
  const size = `${width} ${height}\n`;
  if (format === 'pbm') return `${plain ? 'P1' : 'P4'}\n${size}`;
  if (format === 'pgm') return `${plain ? 'P2' : 'P5'}\n${size}${maxval}\n`;
  if (format === 'ppm') return `${plain ? 'P3' : 'P6'}\n${size}${maxval}\n`;
  if (format === 'pfm') return `${channels === 1 ? 'Pf' : 'PF'}\n${size}${scaleText(scale)}\n`;
  // Two or four channels without alpha have no standard name.
  const tupleType =
    alpha || channels % 2 === 1
      ? `TUPLTYPE ${channels < 3 ? 'GRAYSCALE' : 'RGB'}${alpha ? '_ALPHA' : ''}\n`
      : '';
  return `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH ${channels}\nMAXVAL ${maxval}\n${tupleType}ENDHDR\n`;
}

function asText(data: PixelArray, rowLength: number): Uint8Array {
  const lines: string[] = [];
  for (let row = 0; row < data.length; row += rowLength) {
    for (let at = row; at < row + rowLength; at += SAMPLES_PER_LINE) {
      lines.push(data.subarray(at, Math.min(at + SAMPLES_PER_LINE, row + rowLength)).join(' '));
    }
  }
  return new TextEncoder().encode(`${lines.join('\n')}\n`);
}

function packBits(bits: PixelArray, { width, height }: ImageLayout): Uint8Array {
  const rowBytes = Math.ceil(width / 8);
  const raster = new Uint8Array(rowBytes * height);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) raster[y * rowBytes + (x >> 3)] |= bits[y * width + x] << (7 - (x & 7));
  }
  return raster;
}

function rasterOf(
  data: PixelArray,
  format: NetpbmFormat,
  plain: boolean,
  layout: ImageLayout,
  maxval: number,
): Uint8Array {
  if (format === 'pfm') {
    const raster = flipRows(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), layout.height);
    if (NATIVE_ORDER === 'big') swapBytes(raster, 4);
    return raster;
  }
  const excess = findExcess(data, layout, maxval);
  if (excess) throw new TrefoilError('lossy-conversion', `${excess}; clamp or rescale the samples`);
  // In PBM, 1 is black.
  const samples = format === 'pbm' ? data.map((value) => 1 - value) : data;
  if (plain) return asText(samples, layout.width * layout.channels);
  if (format === 'pbm') return packBits(samples, layout);
  if (maxval <= 255) return new Uint8Array(samples);
  const raster = new Uint8Array(new Uint16Array(samples).buffer);
  if (NATIVE_ORDER === 'little') swapBytes(raster, 2);
  return raster;
}

export function writeNetpbm(
  image: Image & Pick<WriteNetpbmOptions, 'maxval' | 'scale'>,
  options: WriteNetpbmOptions = {},
): Uint8Array<ArrayBuffer> {
  checkOptionNames(options, ['format', 'maxval', 'plain', 'scale'], {
    ascii: 'plain',
    maxvalue: 'maxval',
    bitdepth: 'left out: give maxval, such as 255 for 8 bits',
  });
  const layout = layoutOf(image);
  const formats = Object.keys(CHANNELS) as NetpbmFormat[];
  const format = checkChoice('format', options.format ?? defaultFormat(layout), formats);
  const plain = checkFlag('plain', options.plain);
  if (plain && (format === 'pam' || format === 'pfm'))
    throw invalidArgument('plain', plain, `false for ${format}`);
  if ((layout.type === 'f32') !== (format === 'pfm')) {
    throw invalidArgument('data', image.data, `${format === 'pfm' ? 'f32' : 'u8 or u16'} for ${format}`);
  }
  if (!CHANNELS[format].includes(layout.channels)) {
    throw invalidArgument('channels', layout.channels, `${CHANNELS[format].join(' or ')} for ${format}`);
  }
  const most = format === 'pbm' ? 1 : MAX_MAXVAL;
  const maxval = checkInteger(
    'maxval',
    options.maxval ?? image.maxval ?? Math.min(most, layout.type === 'u8' ? 255 : MAX_MAXVAL),
    1,
    most,
  );

  const header = new TextEncoder().encode(
    headerOf(format, plain, layout, maxval, options.scale ?? image.scale),
  );
  const raster = rasterOf(image.data, format, plain, layout, maxval);
  const bytes = new Uint8Array(header.length + raster.length);
  bytes.set(header);
  bytes.set(raster, header.length);
  return bytes;
}
