// The acceptance rule: an interval for each sample. docs/accuracy.md derives it.
import { type Image, type ImageLayout, layoutOf, type PixelType } from '@trefoil/core';
import { F32_ROUNDOFF, F64_ROUNDOFF, gamma } from '@trefoil/oracle';
import type { BlurOptions, ConvolveOptions, FilterOptions } from '../types.js';
import { bellCurve, filtered, grainOf } from './truth.js';

/** What is right for one call: each sample is within `allowed` of `truth`, before any rounding to a level. */
export interface ImageExpectation extends ImageLayout {
  truth: Float64Array;
  allowed: Float64Array;
  /** The sum of each sample's terms' magnitudes, before any division by alpha. */
  scale?: Float64Array;
}

export interface Accuracy {
  /** Whether an implementation may sum all taps of the 2D kernel in one go, and not in two passes. */
  allowsDirect?: boolean;
}

/** Below this, f32 values may be flushed to zero. */
const TINY = 2 ** -126;
/** WGSL allows a quotient to be off by 2.5 units in the last place. */
const DIVISION_ERROR = 2.5 * F32_ROUNDOFF;
/** Under a fainter alpha, underflow may reach a colour. */
const FAINTEST_ALPHA = 2 ** -40;

function largestFinite(values: Float64Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++)
    if (Number.isFinite(values[i])) most = Math.max(most, Math.abs(values[i]));
  return most;
}

function hasNegative(values: ArrayLike<number>): boolean {
  for (let i = 0; i < values.length; i++) if (values[i] < 0) return true;
  return false;
}

/** As `map`, which is several times slower. */
function mapped(values: Float64Array, change: (value: number) => number): Float64Array {
  const result = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) result[i] = change(values[i]);
  return result;
}

function boundSums(
  samples: Float64Array,
  layout: ImageLayout,
  kernels: readonly number[][],
  options: FilterOptions & Accuracy,
  extraDepth: number,
): Pick<ImageExpectation, 'truth' | 'allowed' | 'scale'> {
  const { border = 'nearest', allowsDirect } = options;
  const [kernelX, kernelY] = kernels;
  const [sizesX, sizesY] = kernels.map((kernel) => kernel.map(Math.abs));
  const truth = filtered(samples, layout, kernelX, kernelY, border);
  const hasSigns = [kernelX, kernelY, samples].some(hasNegative);
  const magnitudes = hasSigns
    ? filtered(mapped(samples, Math.abs), layout, sizesX, sizesY, border)
    : truth.slice();

  // A term passes through its two taps' roundings, its products and the additions. The truth does so in f64, and
  // so may the making of a Gaussian's taps, whose exponent's error is magnified by up to 745.
  const terms = allowsDirect ? kernelX.length * kernelY.length + 1 : kernelX.length + kernelY.length;
  const depth = terms + 2 + extraDepth;
  const relative = gamma(depth, F32_ROUNDOFF) + gamma(4 * depth + 8 * 745, F64_ROUNDOFF);
  // Each sample, tap, product and partial sum can be flushed, and is then multiplied by what follows it.
  const [gainX, gainY] = [sizesX, sizesY].map((sizes) => sizes.reduce((sum, size) => sum + size, 1));
  const flushed = 4 * terms * TINY * gainX * gainY * (1 + largestFinite(samples)) * (1 + relative);
  // Up to here every product and partial sum is a whole number of grains that f32 holds.
  const exactUpTo = 2 ** 24 * grainOf(samples) * grainOf(kernelX) * grainOf(kernelY);

  return {
    truth,
    allowed: mapped(magnitudes, (magnitude) => (magnitude <= exactUpTo ? 0 : relative * magnitude + flushed)),
    scale: magnitudes,
  };
}

/** From the weighted colours to their quotients by alpha, in place. */
function divideByAlpha({ truth, allowed, channels }: ImageExpectation): void {
  for (let last = channels - 1; last < truth.length; last += channels) {
    const [alpha, alphaError] = [truth[last], allowed[last]];
    for (let at = last - channels + 1; at < last; at++) {
      const colour = alpha === 0 ? 0 : truth[at] / alpha;
      const error = (allowed[at] + Math.abs(colour) * alphaError) / (Math.abs(alpha) - alphaError);
      truth[at] = colour;
      if (Math.abs(alpha) > alphaError)
        allowed[at] = error + (Math.abs(colour) + error) * DIVISION_ERROR + TINY;
      else allowed[at] = alphaError === 0 ? 0 : Number.POSITIVE_INFINITY;
    }
  }
}

/**
 * An integer result is within one level: half of it for the sums, half for the rounding. Only sums too large
 * for f64 to manage that get more, namely the f64 share of their bound, which is under 2^−19 of it.
 */
function limitToOneLevel({ truth, allowed, channels }: ImageExpectation, premultiplies: boolean): void {
  for (let at = 0; at < truth.length; at++) {
    const alpha = premultiplies ? truth[at - (at % channels) + channels - 1] : 1;
    if (alpha >= FAINTEST_ALPHA) allowed[at] = Math.min(allowed[at], Math.max(0.5, allowed[at] * 2 ** -19));
  }
}

function expectFilter(
  image: Image,
  kernels: readonly number[][],
  weighsByAlpha: boolean,
  options: FilterOptions & Accuracy,
): ImageExpectation {
  const layout = layoutOf(image);
  const { channels } = layout;
  const type: PixelType = options.outputType ?? layout.type;
  const premultiplies = weighsByAlpha && layout.alpha;
  const samples = new Float64Array(image.data);
  for (let last = channels - 1; premultiplies && last < samples.length; last += channels)
    for (let at = last - channels + 1; at < last; at++) samples[at] *= samples[last];
  const expectation = {
    ...layout,
    type,
    ...boundSums(samples, layout, kernels, options, Number(premultiplies)),
  };
  if (premultiplies) divideByAlpha(expectation);
  // Weighting an f32 colour rounds it, which no later precision makes up for.
  if (type !== 'f32' && !(premultiplies && layout.type === 'f32'))
    limitToOneLevel(expectation, premultiplies);
  return expectation;
}

export function expectConvolution(image: Image, options: ConvolveOptions & Accuracy): ImageExpectation {
  const { kernelX = [1], kernelY = [1] } = options;
  const expectation = expectFilter(image, [Array.from(kernelX), Array.from(kernelY)], false, options);
  const { truth, allowed, channels, alpha } = expectation;
  for (let at = channels - 1; options.keepAlpha && alpha && at < truth.length; at += channels) {
    truth[at] = image.data[at];
    // A copy is exact, unless it is flushed.
    allowed[at] = Math.abs(truth[at]) < TINY ? Math.abs(truth[at]) : 0;
  }
  return expectation;
}

export function expectBlur(image: Image, options: BlurOptions & Accuracy): ImageExpectation {
  const kernel = bellCurve(options.sigma, options.radius);
  return expectFilter(image, [kernel, kernel], kernel.length > 1, options);
}
