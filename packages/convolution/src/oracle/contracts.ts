import { type Image, PIXEL_TYPES, type PixelType } from '@trefoil/core';
import { checkChoice, checkInteger } from '@trefoil/core/internal';
import { boundarySizes, type Contract, defineContract } from '@trefoil/oracle';
import fc from 'fast-check';
import { type BlurOptions, BORDERS, type Border, type ConvolveOptions } from '../types.js';
import { expectBlur, expectConvolution } from './bounds.js';
import { anyOf, greyCases, images, kernels, sides } from './cases.js';
import { judgeImage } from './judge.js';

export interface SizeOptions {
  /** The defaults are 300, 70 and 64. */
  maxWidth?: number | undefined;
  maxHeight?: number | undefined;
  maxRadius?: number | undefined;
}

export interface ImageContractOptions extends SizeOptions {
  type: PixelType;
  outputType?: PixelType | undefined;
  /** The default is 1. */
  channels?: number | undefined;
  /** The default is all five. */
  borders?: readonly Border[] | undefined;
}

/** An input is an image and its options in one object, so `(input) => convolve(input, input)` is a port. */
export type ImageContract<Options> = Contract<Image & Options, Image>;

export function checkSizes({ maxWidth = 300, maxHeight = 70, maxRadius = 64 }: SizeOptions): {
  width: fc.Arbitrary<number>;
  height: fc.Arbitrary<number>;
  maxRadius: number;
} {
  return {
    width: sides(checkInteger('maxWidth', maxWidth, 1, 2 ** 16)),
    height: sides(checkInteger('maxHeight', maxHeight, 1, 2 ** 16)),
    maxRadius: checkInteger('maxRadius', maxRadius, 0, 2 ** 16),
  };
}

function checkDomain(options: ImageContractOptions): {
  images: fc.Arbitrary<Image>;
  borders: readonly Border[];
  maxRadius: number;
} {
  const { maxRadius, ...size } = checkSizes(options);
  const type = checkChoice('type', options.type, PIXEL_TYPES);
  const channels = checkInteger('channels', options.channels ?? 1, 1, 4);
  const borders = (options.borders ?? BORDERS).map((border) => checkChoice('a border', border, BORDERS));
  return { images: images({ type, channels, ...size, wild: true }), borders, maxRadius };
}

/** The contract of this package's `convolve`, for one kind of image. */
export function imageConvolveContract(options: ImageContractOptions): ImageContract<ConvolveOptions> {
  const { type, outputType, channels = 1 } = options;
  const { images, borders, maxRadius } = checkDomain(options);
  const kernel = kernels(boundarySizes(1, 2 * maxRadius + 1));
  const settings = fc.record({ kernelX: kernel, kernelY: kernel, border: anyOf(borders) });
  return defineContract<Image & ConvolveOptions, Image>({
    name: `convolve of ${channels} × ${type}`,
    generator: fc.tuple(images, settings).map(([image, chosen]) => ({ ...image, ...chosen, outputType })),
    cases: (channels === 1 ? greyCases(type) : []).flatMap(({ name, image, kernel }) =>
      borders.map((border) => ({
        name: `${name}, ${border}`,
        input: () => ({ ...image, kernelX: kernel, kernelY: kernel, border, outputType }),
      })),
    ),
    judge: (input, output) => judgeImage(expectConvolution(input, input), output),
  });
}

/** The contract of this package's `gaussianBlur`, for one kind of image. */
export function imageBlurContract(
  options: ImageContractOptions & { alpha?: boolean },
): ImageContract<BlurOptions> {
  const { type, outputType, channels = 1, alpha = false } = options;
  const { images, borders, maxRadius } = checkDomain(options);
  const settings = fc.record({
    sigma: fc.noBias(fc.integer({ min: 0, max: 10 * maxRadius })).map((steps) => steps / 40),
    radius: fc.option(boundarySizes(0, maxRadius), { nil: undefined, freq: 2 }),
    border: anyOf(borders),
  });
  return defineContract<Image & BlurOptions, Image>({
    name: `gaussianBlur of ${channels} × ${type}${alpha ? ' with alpha' : ''}`,
    generator: fc
      .tuple(images, settings)
      .map(([image, chosen]) => ({ ...image, ...chosen, alpha, outputType })),
    judge: (input, output) => judgeImage(expectBlur(input, input), output),
  });
}
