// Arrays of any type, as the u8, u16 or f32 of an image.
import { type PixelArray, TrefoilError } from '@trefoil/core';
import { convertElements, type DtypeArray } from '@trefoil/formats';
import { noDataPixelsOf, withNaNForNoData } from './no-data.js';
import type { ImageFile, StoredImage } from './types.js';

export const FULL_RANGE = { u8: 255, u16: 65535 } as const;

type Samples = Pick<ImageFile, 'maxval' | 'isRetyped' | 'notes'> & { data: PixelArray };

function roundToF32(values: Float64Array): Samples {
  const data = new Float32Array(values);
  const index = data.findIndex((value, i) => !Number.isFinite(value) && Number.isFinite(values[i]));
  if (index < 0) return { data, notes: ['rounded the f64 samples to f32'] };
  throw new TrefoilError(
    'lossy-conversion',
    `the sample at index ${index} is ${values[index]}, which is too large for f32; rescale the image`,
  );
}

function narrowIntegers(values: DtypeArray): Samples {
  let most = 0;
  for (let i = 0; i < values.length; i++) {
    const value = Number(values[i]);
    const rounded = Math.fround(value);
    if (rounded !== value || (!Number.isSafeInteger(value) && BigInt(rounded) !== values[i])) {
      throw new TrefoilError(
        'lossy-conversion',
        `the sample at index ${i} is ${values[i]}, which none of u8, u16 and f32 holds exactly; save the image as floats to have it rounded`,
      );
    }
    most = Math.max(most, value < 0 ? Infinity : value);
  }
  const dtype = most <= FULL_RANGE.u8 ? 'uint8' : most <= FULL_RANGE.u16 ? 'uint16' : 'float32';
  return {
    ...toSamples(convertElements(values, dtype)),
    isRetyped: true,
    notes: [`read the integers as ${dtype}, which holds them exactly`],
  };
}

function toSamples(data: DtypeArray): Samples {
  if (data instanceof Uint8Array) return { data, maxval: FULL_RANGE.u8, notes: [] };
  if (data instanceof Uint16Array) return { data, maxval: FULL_RANGE.u16, notes: [] };
  if (data instanceof Float32Array) return { data, notes: [] };
  return data instanceof Float64Array ? roundToF32(data) : narrowIntegers(data);
}

export function toImageFile(stored: StoredImage): ImageFile {
  const { image, noData, noDataMask: _, ...file } = stored;
  // A marker is often the end of its type's range, where f32 has no equal.
  const isOutOfReach = noData !== undefined && Math.fround(noData) !== noData;
  const { data, maxval, isRetyped, notes } = toSamples(isOutOfReach ? withNaNForNoData(stored) : image.data);
  const noDataPixels = noDataPixelsOf(stored);
  if (noDataPixels && isOutOfReach) notes.push(`read the no-data value, ${noData}, as NaN`);
  return {
    ...file,
    image: { ...image, data },
    maxval: file.maxval ?? maxval,
    isRetyped: file.isRetyped ?? isRetyped,
    noDataPixels,
    notes: [...notes, ...file.notes],
  };
}
