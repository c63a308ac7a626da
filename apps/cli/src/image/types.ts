import type { Image } from '@trefoil/core';
import type { DtypeArray, NetpbmFormat } from '@trefoil/formats';
import type { NpzFlags } from '../files/npz-file.js';

export type SharpFormat = 'png' | 'jpeg' | 'webp' | 'tiff';
export type ImageFormat = SharpFormat | NetpbmFormat | 'npy';

/** What a file says about how its samples look. It is carried along, and never applied to them. */
export interface Colour {
  icc?: Uint8Array;
  /** A PNG's gAMA, cHRM, sRGB and cICP chunks, by name. */
  pngChunks?: ReadonlyMap<string, Uint8Array>;
  /** A PFM's, without the sign that gives its byte order. */
  scale?: number;
}

export interface ImageFile {
  format: ImageFormat;
  /** Samples as stored, upright. */
  image: Required<Image>;
  /** The value of white, and of opaque. Floats have none. */
  maxval?: number;
  /** The file's type is none of the three, so the image's was chosen by the values it happens to hold. */
  isRetyped?: boolean;
  colour?: Colour;
  /** Whether there is EXIF, XMP or IPTC, which no writer keeps. */
  hasMetadata?: boolean;
  /** 1 for each pixel that holds the file's no-data value. Left out if none does. */
  noDataPixels?: Uint8Array;
  /** Whether it is a GeoTIFF, which no writer writes. */
  isGeoreferenced?: boolean;
  /** What was converted or set aside, one line each. */
  notes: string[];
}

/** An image whose samples have the file's own type. It has a `maxval` only if that is not the type's largest value. */
export interface StoredImage extends Omit<ImageFile, 'image' | 'noDataPixels'> {
  image: Omit<Required<Image>, 'data'> & { data: DtypeArray };
  /** The sample that marks missing data. */
  noData?: number;
  /** Where the samples are no longer the numbers that `noData` is one of, as under a palette: 1 for each pixel that had it. */
  noDataMask?: Uint8Array;
}

export interface ReadOptions extends NpzFlags {
  maxPixels?: number;
  /** The last channel is alpha, for a file that does not say so itself. */
  alpha?: boolean;
}
