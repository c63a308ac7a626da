// Large images whose every sample can be checked quickly. Their rows repeat, which changes no kernel's time, so the
// truth of a short image with the same top and bottom serves for all rows.

import { generatePixels, type ImageExpectation, judgeSamples } from '@trefoil/convolution/oracle';
import { type Image, type ImageLayout, type PixelArray, STORED_ARRAYS } from '@trefoil/core';
import type { Failure } from '@trefoil/oracle';

/** A prime, so that no tile or band repeats with it. */
const PERIOD = 67;

export function createImage({ type, ...layout }: ImageLayout): Required<Image> {
  const period = generatePixels(
    type,
    type === 'f32' ? 'uniform' : 'any levels',
    { ...layout, height: PERIOD },
    1,
  );
  const data = new STORED_ARRAYS[type](layout.width * layout.height * layout.channels);
  for (let at = 0; at < data.length; at += period.length) data.set(period.subarray(0, data.length - at), at);
  return { ...layout, data };
}

export function createJudge(
  image: Required<Image>,
  radius: number,
  expect: (short: Image) => ImageExpectation,
): (result: PixelArray) => Failure[] {
  const rowLength = image.width * image.channels;
  const cutRows = Math.max(0, Math.floor((image.height - 2 * radius) / PERIOD) - 1) * PERIOD;
  const height = image.height - cutRows;
  const short = expect({ ...image, height, data: image.data.subarray(0, height * rowLength) });
  const rowOf = <Samples extends PixelArray | Float64Array>(samples: Samples, y: number): Samples =>
    samples.subarray(y * rowLength, (y + 1) * rowLength) as Samples;

  return (result) => {
    for (let y = 0; y < image.height; y++) {
      const twin =
        y < radius ? y : y >= image.height - radius ? y - cutRows : radius + ((y - radius) % PERIOD);
      const row = { ...short, truth: rowOf(short.truth, twin), allowed: rowOf(short.allowed, twin) };
      const failures = judgeSamples(`row ${y}`, row, rowOf(result, y));
      if (failures.length > 0) return failures;
    }
    return [];
  };
}
