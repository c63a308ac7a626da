// SciPy's and OpenCV's words, which must not be passed over when they ask for something else.
import type { ImageLayout } from '@trefoil/core';
import {
  checkOptionNames,
  type ForeignNames,
  ifArray,
  invalidArgument,
  synonyms,
  tagOf,
} from '@trefoil/core/internal';

const KNOWN = ['kernelX', 'kernelY', 'sigma', 'radius', 'border', 'outputType', 'keepAlpha', 'into'];

/** A number, or one for each axis, other than `usual`. */
function unless(usual: number, rule: string): ForeignNames[string] {
  return (value) => [value].flat().some((own) => typeof own === 'number' && own !== usual) && rule;
}

function sigmaAlong(kernel: string): ForeignNames[string] {
  return (value, { sigma }) => value !== sigma && `given to convolve, as ${kernel}: gaussianKernel(sigma)`;
}

const FOREIGN: ForeignNames = {
  ...synonyms(
    'mode bordertype bordermode boundary',
    (value, { border = 'nearest' }) => value !== border && 'given as border',
  ),
  ...synonyms('cval bordervalue fillvalue', unless(0, '0, the only constant border')),
  ...synonyms('std stddev', 'sigma'),
  ...synonyms('ksize kernelsize', unless(0, 'given as radius: a kernel has 2 × radius + 1 taps')),
  ...synonyms('kernel weights', ifArray('given as kernelX and kernelY')),
  ...synonyms('axis axes', 'left out: to filter one axis, give convolve kernelX or kernelY alone'),
  ...synonyms('out output dst', ifArray('given as into')),
  preservealpha: 'keepAlpha',
  truncate: (value, { radius }) => value !== 4 && radius === undefined && 'given as radius',
  sigmax: sigmaAlong('kernelX'),
  sigmay: sigmaAlong('kernelY'),
  order: unless(0, "0: give a derivative's taps to convolve"),
  origin: unless(0, '0: to shift a kernel, pad it with zeros'),
  anchor: unless(-1, 'left out: to shift a kernel, pad it with zeros'),
  delta: unless(0, '0: nothing is added to the result'),
  ddepth: unless(-1, 'outputType'),
};

export function checkFilterNames(options: unknown, { type, alpha }: ImageLayout): void {
  checkOptionNames(options, KNOWN, {
    ...FOREIGN,
    // `uint8` and `u8` are the same type.
    dtype: (dtype) => String(dtype).replace(/int|loat/, '') !== type && 'outputType',
  });
  const asked = (options as Partial<ImageLayout>).alpha;
  if (asked !== undefined && asked !== alpha) throw invalidArgument('alpha', asked, 'set on the image');
}

/** For an entry point that takes its result in another way than `into`. */
export function resultNames(way: string): ForeignNames {
  return synonyms('into out output dst', ifArray(`left out: ${way}`));
}

/** A browser's pictures, whose pixels are in no array or texture yet. */
export function isPicture(image: unknown): boolean {
  return /^(HTML(Canvas|Image|Video)Element|OffscreenCanvas|ImageBitmap|VideoFrame)$/.test(tagOf(image));
}
