// What `segment` writes: labels, or a picture of them.

import { layoutOf } from '@trefoil/core';
import { refusal } from '@trefoil/core/internal';
import { writeNpy } from '@trefoil/formats';
import type { Cut } from '@trefoil/segmentation-tree';
import { replaceFile } from '../files/replace-file.js';
import { note } from '../show/output.js';
import { canvasFor } from './canvas.js';
import { paintDistinct, paintOver, type Style } from './paint.js';
import { withoutMarkers } from './set-aside.js';
import { checkFits, FORMATS, formatOfPath } from './targets.js';
import type { ImageFile } from './types.js';
import { writeImage } from './write.js';

/** Refuses what the file cannot hold before any work is done. */
export function prepareCutOutput(
  source: ImageFile,
  path: string,
  style: Style | undefined,
): (cut: Cut) => Promise<void> {
  const { image, colour } = source;
  const format = formatOfPath(path, 3);
  if (format === 'npy') {
    if (style) throw refusal(`${path}: a .npy gets the labels, so --style does not apply`);
    return ({ labels }) => replaceFile(path, writeNpy(labels, { shape: [image.height, image.width] }));
  }
  if (style === 'distinct') {
    checkFits(path, format, {
      ...layoutOf(image),
      type: FORMATS[format].types[0],
      channels: 3,
      alpha: false,
    });
    return (cut) =>
      writeImage(path, canvasFor({ image: paintDistinct(image, cut), maxval: 255 }, path, true).image);
  }
  const canvas = canvasFor(withoutMarkers(source), path, style === 'boundaries');
  return async (cut) => {
    const maxval = canvas.image.data instanceof Float32Array ? undefined : canvas.white;
    // A grey profile does not describe RGB.
    const own = canvas.image.channels === image.channels ? colour : { scale: colour?.scale };
    await writeImage(path, paintOver(canvas, cut, style ?? 'mean'), { ...source, colour: own, maxval });
    for (const line of canvas.notes) note(`${path}: ${line}`);
  };
}
