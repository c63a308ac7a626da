// Races and long chains show only at this size.
import { deepStrictEqual } from 'node:assert';
import { segmentImage } from '@trefoil/segmentation-tree';
import { generateImage, IMAGE_PATTERNS } from '@trefoil/segmentation-tree/oracle';
import * as reference from '@trefoil/segmentation-tree/reference';
import { test } from 'vitest';
import { hasWebgpu, isThorough } from '../../../test-support/backends.js';
import { contentsOf } from './trees.js';

test
  .skipIf(!isThorough)
  .each([
    ...IMAGE_PATTERNS.map((pattern) => [pattern, 1201, 999]),
    ['flat', 1_200_001, 1],
    ['speckle', 1, 1_200_001],
  ])('%s of %i × %i gives the same tree on every backend and run', async (pattern, width, height) => {
  const image = generateImage({ pattern, width, height, channels: 3, type: 'u8', seed: 1 });
  const right = contentsOf(reference.segmentImage(image));
  for (const backend of hasWebgpu ? ['wasm', 'webgpu', 'webgpu'] : ['wasm'])
    deepStrictEqual(contentsOf(await segmentImage(image, { backend })), right);
});
