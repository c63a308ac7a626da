// Brings an image to a type, a range and channels that a picture's file can hold.
import { layoutOf, STORED_ARRAYS } from '@trefoil/core';
import type { Canvas } from './paint.js';
import { FULL_RANGE } from './samples.js';
import { checkFits, FORMATS, formatOfPath } from './targets.js';
import type { ImageFile } from './types.js';

type Source = Pick<ImageFile, 'image' | 'maxval' | 'isRetyped'>;

/** The samples that are black and white, or clear and opaque. Floats go from 0 to 1 if they can. */
function rangeOf(
  { image: { data, channels, alpha }, maxval, isRetyped }: Source,
  ofAlpha: boolean,
): [number, number] {
  if (maxval !== undefined && !isRetyped) return [0, maxval];
  let [least, most] = [0, 1];
  for (let i = 0; i < data.length; i++) {
    if (ofAlpha !== (alpha && i % channels === channels - 1) || Number.isNaN(data[i])) continue;
    least = Math.min(least, data[i]);
    most = Math.max(most, data[i]);
  }
  return [least, most];
}

/** `wantsColour` turns grey into RGB where the format has that. */
export function canvasFor(source: Source, path: string, wantsColour: boolean): Canvas & { notes: string[] } {
  const layout = layoutOf(source.image);
  const isGrey = layout.channels - Number(layout.alpha) === 1;
  const format = formatOfPath(path, isGrey && wantsColour ? 3 : layout.channels);
  const capacity = FORMATS[format];
  const expands =
    isGrey &&
    capacity.channels.includes(layout.channels + 2) &&
    (wantsColour || !capacity.channels.includes(layout.channels));
  const channels = layout.channels + (expands ? 2 : 0);
  const type = capacity.types.includes(layout.type) ? layout.type : capacity.types[0];
  checkFits(path, format, { ...layout, type, channels }, source.maxval);

  const colours = rangeOf(source, false);
  const alphas = layout.alpha ? rangeOf(source, true) : undefined;
  const [least, most] = colours;
  const keepsRange = type === 'f32' || (capacity.white === 'maxval' && source.maxval === most);
  const white = keepsRange ? most : FULL_RANGE[type];
  const given = source.image.data;
  const data = new STORED_ARRAYS[type](layout.width * layout.height * channels).map((_, i) => {
    const sample =
      given[expands ? Math.floor(i / channels) * layout.channels + Number(i % channels === 3) : i];
    const range = alphas && i % channels === channels - 1 ? alphas : colours;
    return keepsRange ? sample : Math.round(((sample - range[0]) / (range[1] - range[0])) * white);
  });
  const notes: string[] = [];
  if (type === 'f32' && layout.type !== 'f32') notes.push(`samples keep their scale, so white is ${most}`);
  if (!keepsRange && (least !== 0 || most !== white))
    notes.push(`rescaled the samples from ${least}..${most} to 0..${white}`);
  return { image: { ...source.image, data, channels }, white, notes };
}
