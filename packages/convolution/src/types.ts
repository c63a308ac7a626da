import type { Image, Like, PixelArray, PixelType, StoredArrays } from '@trefoil/core';

/** SciPy's names. The row `a b c d` continues to the right as `d d d`, `0 0 0`, `d c b`, `c b a` or `a b c`. */
export const BORDERS = ['nearest', 'constant', 'reflect', 'mirror', 'wrap'] as const;
export type Border = (typeof BORDERS)[number];

export interface FilterOptions<Type extends PixelType | undefined = PixelType | undefined> {
  /** What lies outside the image. The default is `nearest`. */
  border?: Border | undefined;
  /** By default the image's own. Values are not rescaled; integers are rounded to nearest and clamped. */
  outputType?: Type | undefined;
}

export interface ConvolveOptions<Type extends PixelType | undefined = PixelType | undefined>
  extends FilterOptions<Type> {
  /** out[x] = Σ kernelX[j] × in[x + floor(length / 2) − j]. An axis without a kernel is left as it is. */
  kernelX?: ArrayLike<number> | undefined;
  kernelY?: ArrayLike<number> | undefined;
  /** Filters the colours alone, and copies alpha. The image must have alpha. */
  keepAlpha?: boolean | undefined;
}

export interface BlurOptions<Type extends PixelType | undefined = PixelType | undefined>
  extends FilterOptions<Type> {
  /** The standard deviation, in pixels. */
  sigma: number;
  /** The kernel has 2 × radius + 1 taps. The default is floor(4 × sigma + 0.5). */
  radius?: number | undefined;
}

export interface IntoOptions<Into extends PixelArray | undefined = PixelArray | undefined> {
  /** An array of the output's type and the image's length, which is then the result's `data`. */
  into?: Into | undefined;
}

/** Without `into` or `outputType` its array is of the input's kind, so that ImageData's can make an ImageData. */
export type Filtered<
  Data extends PixelArray,
  Type extends PixelType | undefined,
  Into extends PixelArray | undefined = undefined,
> = Required<
  Image<Into extends PixelArray ? Into : Type extends PixelType ? Like<StoredArrays[Type]> : Data>
>;
