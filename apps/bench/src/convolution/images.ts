// Large images whose every sample can be checked quickly. Their pixels repeat, which changes no kernel's time, so
// the truth of a small image with the same edges serves for all of them.
import { generatePixels, type ImageExpectation, judgeSamples } from '@trefoil/convolution/oracle';
import { type Image, type ImageLayout, layoutOf, type PixelArray, STORED_ARRAYS } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';

/** A prime, so that no tile, strip or band repeats with it. */
const PERIOD = 67;

/** An image of another size from the top left period of this one. */
function repeat(image: Image, width: number, height: number): Required<Image> {
  const { type, channels, alpha } = layoutOf(image);
  const data = new STORED_ARRAYS[type](width * height * channels);
  for (let y = 0; y < height; y++) {
    const from = (y % PERIOD) * image.width * channels;
    for (let x = 0; x < width; x += PERIOD) {
      data.set(
        image.data.subarray(from, from + Math.min(PERIOD, width - x) * channels),
        (y * width + x) * channels,
      );
    }
  }
  return { data, width, height, channels, alpha };
}

export function createImage({ type, width, height, channels, alpha }: ImageLayout): Required<Image> {
  const grid = { width: PERIOD, height: PERIOD, channels };
  const data = generatePixels(type, type === 'f32' ? 'uniform' : 'any levels', grid, 1);
  return repeat({ ...grid, data, alpha }, width, height);
}

/** For each position on an axis, the one with the same neighbours on an axis that is whole periods shorter. */
function twinsOf(length: number, radius: number): number[] {
  const cut = Math.max(0, Math.floor((length - 2 * radius) / PERIOD) - 1) * PERIOD;
  return Array.from({ length }, (_, i) =>
    i < radius ? i : i >= length - radius ? i - cut : radius + ((i - radius) % PERIOD),
  );
}

function bytesOf({ buffer, byteOffset, byteLength }: PixelArray): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

export function createJudge(
  image: Required<Image>,
  radius: number,
  expect: (small: Image) => ImageExpectation,
): (result: PixelArray) => Failure[] {
  const { width, height, channels } = image;
  const [columns, rows] = [width, height].map((length) => twinsOf(length, radius));
  const small = expect(repeat(image, columns[width - 1] + 1, rows[height - 1] + 1));
  const samples = columns.flatMap((column) =>
    Array.from({ length: channels }, (_, channel) => column * channels + channel),
  );
  const row = {
    ...small,
    width,
    truth: new Float64Array(samples.length),
    allowed: new Float64Array(samples.length),
  };
  let known: Buffer | undefined;

  return (result) => {
    if (known?.equals(bytesOf(result))) return [];
    for (const [y, twin] of rows.entries()) {
      for (let i = 0; i < samples.length; i++) {
        row.truth[i] = small.truth[twin * small.width * channels + samples[i]];
        row.allowed[i] = small.allowed[twin * small.width * channels + samples[i]];
      }
      const failures = judgeSamples(
        `row ${y}`,
        row,
        result.subarray(y * samples.length, (y + 1) * samples.length),
      );
      if (failures.length > 0) return failures;
    }
    known = Buffer.from(bytesOf(result));
    return [];
  };
}
