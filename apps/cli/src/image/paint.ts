// Pictures of an image's regions.

import type { Image, PixelArray } from '@trefoil/core';
import type { Cut } from '@trefoil/segmentation-tree';
import { NO_REGION } from './set-aside.js';

export const STYLES = ['mean', 'boundaries', 'distinct'] as const;
export type Style = (typeof STYLES)[number];

/** An image that its file can hold. */
export interface Canvas {
  image: Required<Image>;
  white: number;
}

const YELLOW = [1, 1, 0];

function meanColours({ image }: Canvas, { labels, count }: Cut): PixelArray {
  const { data, channels, alpha } = image;
  const colours = channels - Number(alpha);
  const [sums, sizes] = [new Float64Array(count * channels), new Uint32Array(count)];
  // Colours are weighted by alpha, so that hidden ones do not show.
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (labels[pixel] === NO_REGION) continue;
    const opacity = alpha ? data[pixel * channels + colours] : 1;
    for (let c = 0; c < channels; c++)
      sums[labels[pixel] * channels + c] += data[pixel * channels + c] * (c < colours ? opacity : 1);
    sizes[labels[pixel]]++;
  }
  const round = data instanceof Float32Array ? Math.fround : Math.round;
  return data.map((_, i) => {
    const [region, c] = [labels[Math.floor(i / channels)], i % channels];
    // An array of integers stores NaN as 0.
    if (region === NO_REGION) return Number.NaN;
    const weight = alpha && c < colours ? sums[region * channels + colours] : sizes[region];
    return weight === 0 ? 0 : round(sums[region * channels + c] / weight);
  });
}

/** Lines are yellow or, without colour, white; and opaque. They are thicker on large images, to show when scaled down. */
function boundaries({ image, white }: Canvas, { labels }: Cut): PixelArray {
  const { width, height, channels } = image;
  const data = image.data.slice();
  const ink = Array.from({ length: channels }, (_, c) => white * (channels < 3 ? 1 : (YELLOW[c] ?? 1)));
  const thickness = Math.ceil(Math.min(width, height) / 1200);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (labels[pixel] === NO_REGION) continue;
      const right = pixel + Math.min(thickness, width - 1 - x);
      const below = pixel + Math.min(thickness, height - 1 - y) * width;
      if (labels[right] !== labels[pixel] || labels[below] !== labels[pixel]) data.set(ink, pixel * channels);
    }
  }
  return data;
}

/** Each step permutes the 24-bit numbers, so 2^24 regions all get colours of their own. `NO_REGION` gets black. */
function colourOf(label: number): number {
  const mixed = Math.imul(label + 1, 0x9e3779) & 0xffffff;
  return Math.imul(mixed ^ (mixed >> 12), 0x85ebcb) & 0xffffff;
}

export function paintDistinct({ width, height }: Image, { labels }: Cut): Required<Image> {
  const data = new Uint8Array(3 * labels.length).map(
    (_, i) => colourOf(labels[Math.floor(i / 3)]) >> (8 * (i % 3)),
  );
  return { data, width, height, channels: 3, alpha: false };
}

export function paintOver(canvas: Canvas, cut: Cut, style: 'mean' | 'boundaries'): Required<Image> {
  return { ...canvas.image, data: (style === 'mean' ? meanColours : boundaries)(canvas, cut) };
}
