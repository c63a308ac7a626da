// Image files, told apart by their content, and refused in the command's words.
import {
  checkPixelLimit,
  type DtypeArray,
  type FileFormat,
  identifyFile,
  isNetpbm,
  isNpy,
  readNetpbm,
  readNpy,
  refuseOtherFormat,
} from '@trefoil/formats';
import { toCanvas } from './photo.js';

export interface Decoded {
  picture: ImageBitmap | OffscreenCanvas;
  notes: string[];
}

interface Samples {
  data: DtypeArray | Uint8ClampedArray;
  width: number;
  height: number;
  channels: number;
  alpha: boolean;
  /** The value of white, if the file says. */
  maxval?: number;
  notes: string[];
}

const READABLE = 'a PNG, JPEG, WebP, TIFF, Netpbm, PFM or .npy image';
const BROWSER_FORMATS: Partial<Record<FileFormat, string>> = { png: 'PNG', jpeg: 'JPEG', webp: 'WebP' };

/** Black and white: 0 and 1, unless the samples go beyond. */
function rangeOf(data: Samples['data']): [number, number] {
  let [least, most] = [0, 1];
  for (const sample of data) {
    if (!Number.isFinite(Number(sample))) continue;
    [least, most] = [Math.min(least, Number(sample)), Math.max(most, Number(sample))];
  }
  return [least, most];
}

function fromSamples({ data, width, height, channels, alpha, maxval, notes }: Samples): Decoded {
  const [black, white] = maxval === undefined ? rangeOf(data) : [0, maxval];
  const level = (index: number): number => (255 * (Number(data[index]) - black)) / (white - black);
  const colours = channels < 3 ? 1 : 3;
  const image = new ImageData(width, height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let c = 0; c < 3; c++) image.data[4 * pixel + c] = level(pixel * channels + (c % colours));
    image.data[4 * pixel + 3] = alpha ? level(pixel * channels + colours) : 255;
  }
  if (maxval !== 255) notes.push(`rescaled the samples from ${black}..${white} to 0..255`);
  if (channels > colours + Number(alpha))
    notes.push('the last channel is not marked as alpha, and is left out');
  return { picture: toCanvas(image), notes };
}

function fromNpy(bytes: Uint8Array): Decoded {
  const { shape, dtype, data } = readNpy(bytes);
  const [height, width, channels = 1] = shape;
  if (![2, 3].includes(shape.length) || channels > 4 || data.length === 0) {
    throw new Error(
      `the shape is (${shape.join(', ')}), but an image's is (height, width) or (height, width, 1 to 4 channels), and not empty`,
    );
  }
  checkPixelLimit(width, height);
  const maxval = dtype === 'uint8' ? 255 : dtype === 'uint16' ? 65535 : undefined;
  return fromSamples({ data, width, height, channels, alpha: false, maxval, notes: [] });
}

/** A browser may know more formats than the command, so it is asked about any file. */
async function fromBrowser(file: File, bytes: Uint8Array): Promise<Decoded> {
  const format = identifyFile(bytes)?.format ?? 'other';
  if (format === 'png' && bytes.length >= 24 && String.fromCharCode(...bytes.subarray(12, 16)) === 'IHDR') {
    const header = new DataView(bytes.buffer);
    checkPixelLimit(header.getUint32(16), header.getUint32(20));
  }
  const picture = await createImageBitmap(file).catch(() => undefined);
  if (picture) return { picture, notes: [] };
  if (format === 'tiff')
    throw new Error('this browser cannot read TIFF; save the image as PNG, or use the trefoil command');
  if (format in BROWSER_FORMATS)
    throw new Error(`the ${BROWSER_FORMATS[format]} file is truncated, damaged or of an unsupported kind`);
  refuseOtherFormat(bytes, READABLE);
  throw new Error(`the file is not ${READABLE}`);
}

export async function decodeImage(file: File): Promise<Decoded> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  if (bytes.length === 0) throw new Error('the file is empty');
  if (isNpy(bytes)) return fromNpy(bytes);
  return isNetpbm(bytes) ? fromSamples(readNetpbm(bytes)) : fromBrowser(file, bytes);
}
