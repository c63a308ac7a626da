// Pictures of a photo's regions.
import type { Cut } from '@trefoil/segmentation-tree';
import { type Photo, toImageData } from '../../photos/photo.js';

export type Style = 'mean' | 'boundaries' | 'distinct';

const [YELLOW] = new Uint32Array(Uint8Array.of(255, 235, 0, 255).buffer);

/** A picture may be shown at only so many pixels across, and a line under one of those breaks into dots. */
const SHOWN_PIXELS = 400;

/** RGBA for each region. Colours count by their alpha, so that hidden ones do not show. */
function meanColours(rgba: Uint8ClampedArray, { labels, count }: Cut): Uint8ClampedArray {
  const [sums, sizes] = [new Float64Array(4 * count), new Uint32Array(count)];
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const [at, opacity] = [4 * labels[pixel], rgba[4 * pixel + 3]];
    for (let c = 0; c < 3; c++) sums[at + c] += opacity * rgba[4 * pixel + c];
    sums[at + 3] += opacity;
    sizes[labels[pixel]]++;
  }
  return new Uint8ClampedArray(sums.length).map(
    (_, i) => sums[i] / (i % 4 === 3 ? sizes[i >> 2] : sums[i | 3]),
  );
}

/** Each channel steps by an irrational share of its range, so regions with close numbers differ. */
function distinctColours(count: number): Uint8ClampedArray {
  const steps = [0.8191725, 0.6710436, 0.5497005];
  return new Uint8ClampedArray(4 * count).map((_, i) =>
    i % 4 === 3 ? 255 : 50 + 195 * ((0.3 + (i >> 2) * steps[i % 4]) % 1),
  );
}

function outline({ data, width, height }: ImageData, labels: Uint32Array): void {
  const pixels = new Uint32Array(data.buffer);
  const thickness = Math.max(1, Math.floor(Math.max(width, height) / SHOWN_PIXELS));
  /** Across the border between a pixel and the next, on an axis where it is at `place` of `length`. */
  const cross = (pixel: number, place: number, length: number, stride: number): void => {
    if (place + 1 === length || labels[pixel] === labels[pixel + stride]) return;
    const last = Math.min(thickness >> 1, length - 1 - place);
    for (let step = -Math.min((thickness - 1) >> 1, place); step <= last; step++)
      pixels[pixel + step * stride] = YELLOW;
  };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      cross(y * width + x, x, width, 1);
      cross(y * width + x, y, height, width);
    }
  }
}

export function paint(photo: Photo, cut: Cut, style: Style): ImageData {
  const image = toImageData(photo);
  if (style === 'boundaries') {
    outline(image, cut.labels);
    return image;
  }
  const colours = style === 'mean' ? meanColours(image.data, cut) : distinctColours(cut.count);
  const [palette, pixels] = [colours, image.data].map(({ buffer }) => new Uint32Array(buffer));
  for (let pixel = 0; pixel < pixels.length; pixel++) pixels[pixel] = palette[cut.labels[pixel]];
  return image;
}
