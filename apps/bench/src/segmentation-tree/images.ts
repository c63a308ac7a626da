import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { brotliDecompressSync } from 'node:zlib';
import type { Image } from '@trefoil/core';
import { readNetpbm } from '@trefoil/formats';
import type { Failure } from '@trefoil/oracle';
import type { SegmentationTree } from '@trefoil/segmentation-tree';
import { generateImage, type ImagePattern } from '@trefoil/segmentation-tree/oracle';

export type Rgb = Image<Uint8Array>;

const DATA =
  process.env.TREFOIL_DATA || fileURLToPath(new URL('../../../../../shared/data', import.meta.url));
const PHOTO = join(DATA, 'segmentation', 'test.ppm.br');

export const NO_PHOTO =
  "the CUDA sample's test.ppm.br is not under TREFOIL_DATA, so a generated image stands in";
export const hasPhoto: boolean = existsSync(PHOTO);

function generated(pattern: ImagePattern, width: number, height: number): Rgb {
  return generateImage({ pattern, width, height, channels: 3, type: 'u8', seed: 1 }) as Rgb;
}

/** The CUDA sample's photo, cropped or mirrored to this size. */
export function photo(width = 1280, height = 960): Rgb {
  if (!hasPhoto) return generated('hills', width, height);
  const source = readNetpbm(brotliDecompressSync(readFileSync(PHOTO)));
  const mirrored = (at: number, size: number): number =>
    Math.min(at % (2 * size), 2 * size - 1 - (at % (2 * size)));
  const data = new Uint8Array(3 * width * height);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = 3 * (mirrored(y, source.height) * source.width + mirrored(x, source.width));
      for (let channel = 0; channel < 3; channel++) data[i++] = source.data[at + channel];
    }
  }
  return { data, width, height };
}

/** What is hard for ties, pointer jumping and the number of rounds, with as many pixels as the photo. */
export function hardImages({ width, height }: Rgb): [string, Rgb][] {
  const patterns: ImagePattern[] = ['flat', 'checkerboard', 'gradient', 'spiral', 'ruler', 'noise'];
  return [
    ...patterns.map((pattern): [string, Rgb] => [pattern, generated(pattern, width, height)]),
    ['gradient in one column', generated('gradient', 1, width * height)],
    ['flat in one row', generated('flat', width * height, 1)],
    ['noise in one row', generated('noise', width * height, 1)],
  ];
}

/** For a tree that has passed the contract, which takes far longer than a run. */
export function judgeSame(right: SegmentationTree): (tree: SegmentationTree) => Failure[] {
  const levelsOf = ({ segmentCounts, parents }: SegmentationTree): Uint32Array[] =>
    segmentCounts.map((_, level) => parents(level));
  const levels = levelsOf(right);
  return (tree) => (isDeepStrictEqual(levelsOf(tree), levels) ? [] : [{ message: 'its levels differ' }]);
}
