// Settles the output's type and range before any work, so that the result is rounded once and then fits its file.
import { type Image, layoutOf, type PixelType } from '@trefoil/core';
import { FULL_RANGE } from './samples.js';
import { checkFits, FORMATS, formatOfPath } from './targets.js';
import type { ImageFile } from './types.js';

export interface OutputPlan {
  /** The input in the output's range. Compute on this. */
  image: Required<Image>;
  type: PixelType;
  /** The largest sample that the output may have. Floats have none. */
  maxval?: number;
  notes: string[];
}

function rescaled(image: Required<Image>, factor: number): Required<Image> {
  const data = new Float32Array(image.data.length);
  for (let i = 0; i < data.length; i++) data[i] = image.data[i] * factor;
  return { ...image, data };
}

export function planOutput(source: ImageFile, path: string, outputType?: PixelType): OutputPlan {
  const { image, maxval: from } = source;
  const layout = layoutOf(image);
  const format = formatOfPath(path, layout.channels);
  const { white } = FORMATS[format];
  // A type that was chosen to fit the input's values may not fit the result's.
  const widens = source.isRetyped && (!white || (format === 'tiff' && source.format === 'tiff'));
  const type = outputType ?? (format === 'pfm' || widens ? 'f32' : layout.type);
  const keepsMaxval = format === 'pbm' || (white === 'maxval' && !outputType);
  const maxval = type === 'f32' ? undefined : keepsMaxval ? from : FULL_RANGE[type];
  checkFits(path, format, { ...layout, type }, maxval);

  const plan: OutputPlan = { image, type, maxval, notes: [] };
  if (maxval === undefined) {
    if (format !== 'npy' && from && !widens) plan.notes.push(`samples keep their scale, so white is ${from}`);
  } else if (white && from !== undefined && from !== maxval) {
    plan.image = rescaled(image, maxval / from);
    plan.notes.push(`rescaled the samples from 0..${from} to 0..${maxval}`);
  } else if ((from ?? Infinity) > maxval) {
    const isUnit = from === undefined && image.data.every((value) => !(value > 1));
    const hint = isUnit ? `; none is above 1, so scale them first with convolve --kernel-x ${maxval}` : '';
    plan.notes.push(`samples are rounded and clamped to 0..${maxval}, not rescaled${hint}`);
  } else if (from === 1 && format !== 'pbm') {
    plan.notes.push(
      `every sample is rounded to 0 or 1; for shades, give --output-type ${white ? 'u8' : 'f32'}`,
    );
  }
  return plan;
}
