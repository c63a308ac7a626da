// Brings an image to a type, a range and channels that a picture's file can hold.
import { layoutOf, STORED_ARRAYS } from '@trefoil/core';
import type { Canvas } from './paint.js';
import { FULL_RANGE } from './samples.js';
import { checkFits, FORMATS, formatOfPath } from './targets.js';
import type { ImageFile } from './types.js';

/** The samples that are black and white. Floats go from 0 to 1 if they can. */
function rangeOf({ image: { data }, maxval, isRetyped }: ImageFile): [number, number] {
  if (maxval !== undefined && !isRetyped) return [0, maxval];
  let [least, most] = [0, 1];
  for (const sample of data) {
    least = Math.min(least, sample);
    most = Math.max(most, sample);
  }
  return [least, most];
}

/** `wantsColour` turns grey into RGB where the format has that. */
export function canvasFor(
  source: ImageFile,
  path: string,
  wantsColour: boolean,
): Canvas & { notes: string[] } {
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
  checkFits(path, format, { ...layout, type, channels });

  const [least, most] = rangeOf(source);
  const white = type === 'f32' ? most : FULL_RANGE[type];
  const given = source.image.data;
  const data = new STORED_ARRAYS[type](layout.width * layout.height * channels).map((_, i) => {
    const sample =
      given[expands ? Math.floor(i / channels) * layout.channels + Number(i % channels === 3) : i];
    return type === 'f32' ? sample : Math.round(((sample - least) / (most - least)) * white);
  });
  const isRescaled = type !== 'f32' && (least !== 0 || most !== white);
  const notes = isRescaled ? [`rescaled the samples from ${least}..${most} to 0..${white}`] : [];
  return { image: { ...source.image, data, channels }, white, notes };
}
