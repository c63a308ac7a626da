import type { NumericArray } from '@trefoil/core';
import type { StoredImage } from './types.js';

type Pixels = StoredImage['image'];

/** A TIFF's palette has all its reds, then its greens, then its blues. As in sharp, a grey one gives one channel. */
export function withColours(
  image: Pixels & { data: NumericArray },
  colourMap: ArrayLike<number> = [],
): Pixels {
  const palette = Array.from(colourMap);
  const count = palette.length / 3;
  if (!Number.isInteger(count) || image.data.some((index) => !(index >= 0 && index < count)))
    throw new Error('its palette lacks a colour that it uses');
  const channels = palette.every((value, i) => value === palette[i % count]) ? 1 : 3;
  // The standard asks for 16 bits, but some programs write 8.
  const shift = palette.some((value) => value > 255) ? 8 : 0;
  const data = new Uint8Array(image.data.length * channels).map(
    (_, i) => palette[(i % channels) * count + image.data[Math.floor(i / channels)]] >> shift,
  );
  return { ...image, data, channels };
}
