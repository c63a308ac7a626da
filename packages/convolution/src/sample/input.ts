// The sample's input, and the check on its result.
import { createRand } from '@trefoil/core';

export const WIDTH = 3072;
export const HEIGHT = 1536;
const RADIUS = 8;
const SEED = 2009;

export interface Input {
  width: number;
  height: number;
  taps: Float32Array;
  data: Float32Array;
}

export interface Summary {
  first: number;
  centre: number;
  last: number;
  sum: number;
}

export function createInput(width = WIDTH, height = HEIGHT): Input {
  const rand = createRand(SEED);
  const draw = (count: number): Float32Array => new Float32Array(count).map(() => rand() % 16);
  const taps = draw(2 * RADIUS + 1);
  return { width, height, taps, data: draw(width * height) };
}

/** In integers, with code of its own. Every partial sum is below 2^24, so f32 must match it in any order. */
export function exactResult({ width, height, taps, data }: Input): Int32Array {
  const weights = Int32Array.from(taps);
  const [rows, result] = [new Int32Array(data.length), new Int32Array(data.length)];
  for (let y = 0; y < height; y++) {
    for (let j = -RADIUS; j <= RADIUS; j++) {
      for (let x = 0; x < width; x++)
        rows[y * width + x] +=
          weights[RADIUS - j] * data[y * width + Math.max(0, Math.min(x + j, width - 1))];
    }
  }
  for (let y = 0; y < height; y++) {
    for (let j = -RADIUS; j <= RADIUS; j++) {
      const source = Math.max(0, Math.min(y + j, height - 1));
      for (let x = 0; x < width; x++) result[y * width + x] += weights[RADIUS - j] * rows[source * width + x];
    }
  }
  return result;
}

/** What is wrong with a result, if anything. One wrong pixel or NaN is enough. */
export function findFault(result: Float32Array, exact: Int32Array, width: number): string | undefined {
  const at = exact.findIndex((value, i) => result[i] !== value);
  return at < 0
    ? undefined
    : `pixel (${at % width}, ${Math.floor(at / width)}) is ${result[at]}, not ${exact[at]}`;
}

export function summarise(result: Float32Array, { width, height }: Input): Summary {
  return {
    first: result[0],
    centre: result[(height >> 1) * width + (width >> 1)],
    last: result[result.length - 1],
    sum: result.reduce((sum, value) => sum + value, 0),
  };
}
