import { generateKernel, generatePixels } from '@trefoil/convolution/oracle';
import { boundarySizes, seeds } from '@trefoil/oracle';
import fc from 'fast-check';
import { isThorough } from '../../../test-support/backends.js';

const anyOf = (values) => fc.noBias(fc.constantFrom(...values));

/** Images no smaller than the kernel's reach, so that no taps merge, and whose rows are or are not whole quads. */
function images({ type, channels, isAligned }, taps) {
  const side = (tapCount, most) => boundarySizes(0, most).map((extra) => 1 + Math.ceil(tapCount / 2) + extra);
  // Tall kernels may sum in emulated f64, which a software adapter is slow at. Their passes have narrow workgroups.
  const samples = isThorough || taps[1] < 33 ? { min: 560, max: 700 } : { min: 140, max: 175 };
  const width = fc
    .oneof(
      side(2 * taps[0], 40),
      fc.noBias(fc.integer(samples)).map((n) => Math.max(2 * taps[0], Math.ceil(n / channels))),
    )
    .map(
      (least) => least + [0, 1, 2, 3].find((more) => (((least + more) * channels) % 4 === 0) === isAligned),
    );
  const patterns = ['impulses at the borders', 'any levels', 'nearly flat', 'an opaque corner'];
  if (type === 'f32') patterns.push('bright and faint rows', 'a few special values', 'subnormal');
  return fc
    .tuple(fc.record({ width, height: side(2 * taps[1], 20) }), anyOf(patterns), seeds())
    .map(([size, pattern, seed]) => ({
      ...size,
      channels,
      data: generatePixels(type, pattern, { ...size, channels }, seed),
    }));
}

export function convolveInputs(kind) {
  const { taps, borders, outputType } = kind;
  const kernel = (length) =>
    fc
      .tuple(anyOf(['small integers', 'fractions', 'weights', 'signed', 'sharpening']), seeds())
      .map(([pattern, seed]) => generateKernel(pattern, length, seed));
  const settings = fc.record({ kernelX: kernel(taps[0]), kernelY: kernel(taps[1]), border: anyOf(borders) });
  return fc
    .tuple(images(kind, taps), settings)
    .map(([image, chosen]) => ({ ...image, ...chosen, outputType }));
}

export function blurInputs(kind) {
  const { radius, borders } = kind;
  const settings = fc.record({
    sigma: anyOf([0.25, 0.5, 2]).map((share) => share * radius),
    border: anyOf(borders),
  });
  return fc
    .tuple(images(kind, [radius, radius]), settings)
    .map(([image, chosen]) => ({ ...image, ...chosen, radius, alpha: true }));
}
