// The samples that a TIFF marks as missing, by GDAL's no-data value.
import type { DtypeArray } from '@trefoil/formats';
import type { StoredImage } from './types.js';

/** The samples themselves if none is marked. Otherwise floats, which hold any sample of a TIFF exactly. */
export function withNaNForNoData({ image: { data, channels }, noData, noDataMask }: StoredImage): DtypeArray {
  const samples = data as Float64Array;
  if (noDataMask && !noDataMask.includes(1)) return data;
  if (noDataMask)
    return new Float64Array(samples).map((sample, i) =>
      noDataMask[Math.floor(i / channels)] ? Number.NaN : sample,
    );
  if (noData === undefined || !samples.includes(noData)) return data;
  const floats = data instanceof Float32Array ? data.slice() : new Float64Array(samples);
  for (let i = 0; i < floats.length; i++) if (floats[i] === noData) floats[i] = Number.NaN;
  return floats;
}

/** A colour may have 0 or 255 in one channel, so there it takes all of them. A measurement is spoiled by one. */
export function noDataPixelsOf({
  image: { data, channels },
  noData,
  noDataMask,
}: StoredImage): Uint8Array | undefined {
  if (noDataMask) return noDataMask.includes(1) ? noDataMask : undefined;
  if (noData === undefined) return undefined;
  const needed = data instanceof Uint8Array || data instanceof Uint16Array ? channels : 1;
  const pixels = new Uint8Array(data.length / channels).map((_, pixel) => {
    let marked = 0;
    for (let channel = 0; channel < channels; channel++)
      if (data[pixel * channels + channel] === noData) marked++;
    return Number(marked >= needed);
  });
  return pixels.includes(1) ? pixels : undefined;
}
