import { createRand, type Image } from '@trefoil/core';

/** From the back to the front. */
const RIDGES = [
  { height: 0.45, colour: [110, 125, 160] },
  { height: 0.62, colour: [60, 110, 90] },
  { height: 0.8, colour: [150, 160, 60] },
];

/** `x` and `y` are in heights of the picture. */
function colourAt(x: number, y: number): number[] {
  const wave = (at: number): number => Math.abs((at % 2) - 1) - 0.5;
  const ridge = RIDGES.findLast(
    ({ height }, i) => y > height + 0.12 * wave(2 * x + 0.7 * i) + 0.03 * wave(9 * x + i),
  );
  if (ridge) return ridge.colour.map((part) => part * (1.3 - 0.5 * y));
  return (x - 1) * (x - 1) + (y - 0.2) * (y - 0.2) < 0.008
    ? [250, 235, 170]
    : [90 + 200 * y, 150 + 130 * y, 235];
}

/** Hills under a sun, with a camera's noise. */
export function createImage(width = 640, height = 480): Image<Uint8Array> {
  const rand = createRand();
  const data = new Uint8Array(3 * width * height);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      for (const part of colourAt(x / height, y / height)) data[i++] = part + (rand() % 7) - 3;
    }
  }
  return { data, width, height };
}
