// Tells a file's format by its first bytes, so that a reader of another can say what it was given.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: the signatures are bytes
import { TrefoilError } from '@trefoil/core';
import { checkBytes } from './bytes.js';

export type FileFormat =
  'npy' | 'zip' | 'gzip' | 'matrix-market' | 'netpbm' | 'png' | 'jpeg' | 'webp' | 'tiff' | 'other';

export interface Identity {
  /** `other` is one that nothing of Trefoil's reads. */
  format: FileFormat;
  /** As in "the file is …". */
  name: string;
  /** How to get a file that can be read. */
  advice?: string | undefined;
}

/** Enough to tell any format by. */
export const IDENTIFYING_BYTES = 1024;

const AS_PNG = 'convert it to PNG or JPEG';
const AS_ARRAY = 'save the array as .npy, or as CSV';
const AS_CSV = 'save the table as CSV';
const UNPACK = 'unpack it first';

/** On the bytes, each as a character. A table's first cell may be any word, so no signature is just a word. */
const SIGNATURES: readonly [RegExp, string, FileFormat?, string?][] = [
  [/^\x93NUMPY/, 'a .npy array', 'npy'],
  [
    /^PK\x03\x04.*(\[Content_Types\]\.xml|docProps\/|_rels\/|xl\/work|opendocument)/s,
    'an office document, such as .xlsx or .ods',
    'other',
    AS_CSV,
  ],
  [/^PK\x03\x04.{26}[^\0]*\/data\.pkl/s, 'a PyTorch file', 'other', AS_ARRAY],
  [/^PK\x03\x04.*\.npy/s, 'a .npz archive', 'zip'],
  [/^PK(\x03\x04|\x05\x06)/, 'a zip archive', 'zip', UNPACK],
  [/^\x1f\x8b/, 'gzip data', 'gzip', UNPACK],
  [/^\x89PNG/, 'a PNG image', 'png'],
  [/^\xff\xd8\xff/, 'a JPEG image', 'jpeg'],
  [/^RIFF.{4}WEBP/s, 'a WebP image', 'webp'],
  [/^(II[*+]\0|MM\0[*+])/, 'a TIFF image', 'tiff'],
  [/^(P[1-6fF]\r?\n(#[^\n]*\n)* *\d+ +\d+\s|P7\n(#.*\n)*WIDTH )/, 'a Netpbm or PFM image', 'netpbm'],
  [/^(\xef\xbb\xbf)?\s*%%?\s?MatrixMarket\s/i, 'a Matrix Market matrix', 'matrix-market'],
  [
    /^.*\r?\n[ \d]+\r?\n[rcpi][suhzr][ae] +\d+ +\d+ +\d+.*\r?\n *\(/i,
    'a Harwell-Boeing or Rutherford-Boeing matrix',
    'other',
    'convert it to Matrix Market, as with scipy.io.hb_read and mmwrite',
  ],
  [/^\0{3}.ftyp(.{4}){0,8}avi[fs]/s, 'an AVIF image', 'other', AS_PNG],
  [
    /^\0{3}.ftyp(he[iv][cxms]|m[is]f1)/s,
    'a HEIC image',
    'other',
    `${AS_PNG}; an iPhone takes JPEG under Camera, Formats, Most Compatible`,
  ],
  [/^\0{3}.ftyp/s, 'an MP4 or QuickTime video', 'other', 'save a frame as PNG'],
  [/^GIF8[79]a/, 'a GIF image', 'other', AS_PNG],
  [/^BM.{4}\0{4}/s, 'a BMP image', 'other', AS_PNG],
  [/^(\0{3}\x0cjP {2}|\xff\x4f\xff\x51)/, 'a JPEG 2000 image', 'other', 'convert it to PNG or TIFF'],
  [/^(\0{3}\x0cJXL |\xff\x0a)/, 'a JPEG XL image', 'other', AS_PNG],
  [/^8BPS\0/, 'a Photoshop image', 'other', AS_PNG],
  [/^v\/1\x01/, 'an OpenEXR image', 'other', 'convert it to float TIFF or PFM'],
  [/^.{128}DICM.\0/s, 'a DICOM image', 'other', 'convert it to TIFF or .npy'],
  [/^SIMPLE {2}= /, 'a FITS file', 'other', AS_ARRAY],
  [/^MATLAB \d\.\d MAT-file/, 'a MATLAB .mat file', 'other', 'save the array as .npy, CSV or Matrix Market'],
  [/^\x89HDF/, 'an HDF5 or NetCDF-4 file', 'other', AS_ARRAY],
  [/^CDF[\x01\x02\x05]/, 'a NetCDF file', 'other', AS_ARRAY],
  [/^\x80[\x02-\x05]/, 'a Python pickle', 'other', AS_ARRAY],
  [/^.{4}\0{4}\{"/s, 'a safetensors file', 'other', AS_ARRAY],
  [/^(RD[AXB][23]\n|X\n\0\0\0)/, "R's .rds or .RData", 'other', AS_CSV],
  [/^PAR1\x15/, 'a Parquet table', 'other', AS_CSV],
  [/^ARROW1\0/, 'an Arrow or Feather table', 'other', AS_CSV],
  [/^SQLite format 3\0/, 'an SQLite database', 'other', AS_CSV],
  [/^\xd0\xcf\x11\xe0/, 'an office document, such as .xls', 'other', AS_CSV],
  [/^(<stata_dta>|[n-s][\x01\x02]\x01\0|\$FL[23]@\(#\))/, 'a Stata or SPSS table', 'other', AS_CSV],
  [/^ncols +\d+\s+nrows +\d+\s+xll/i, 'an Esri ASCII grid', 'other', 'convert it to GeoTIFF'],
  [/^version https:\/\/git-lfs\./, 'a Git LFS pointer', 'other', 'fetch the file itself with git lfs pull'],
  [/^%PDF-\d/, 'a PDF document'],
  [/^\x7fELF/, 'a program'],
  [/^BZh\d1AY&SY/, 'bzip2 data', 'other', UNPACK],
  [/^\xfd7zXZ\0/, 'xz data', 'other', UNPACK],
  [/^\x28\xb5\x2f\xfd/, 'Zstandard data', 'other', UNPACK],
  [/^(7z\xbc\xaf|Rar!\x1a)/, 'a 7z or RAR archive', 'other', UNPACK],
  [/^(?=.*\0).{257}ustar/s, 'a tar archive', 'other', 'extract the file from it'],
  [
    /^(\xff\xfe\0\0|\0\0\xfe\xff|([\t-~]\0){8}|(\0[\t-~]){8})/,
    'UTF-32 text, or UTF-16 with no byte order mark',
    'other',
    'save it as UTF-8',
  ],
  [/^\s*(<\?xml[^>]*>\s*)?(<!doctype svg|<svg\s)/i, 'an SVG drawing', 'other', AS_PNG],
  [/^\s*<(!doctype html|html[\s>])/i, 'a web page', 'other', 'if it was downloaded, fetch the file itself'],
  [/^\s*<table[\s>]/i, 'an HTML table', 'other', AS_CSV],
  [/^(\xef\xbb\xbf)?\s*<\?xml\s/, 'an XML document'],
  [
    /^\s*(\{\s*"[^"\n]*"\s*:|\[\s*[[{]\s*[-\d"[]|\[[-+\d.,eE\s]+\]?\s*$)/,
    'JSON',
    'other',
    'save the numbers as CSV or .npy',
  ],
];

/** From the file's first `IDENTIFYING_BYTES` bytes. Nothing for plain text, or for a format that is not known. */
export function identifyFile(head: Uint8Array): Identity | undefined {
  const start = String.fromCharCode(...checkBytes('head', head).subarray(0, IDENTIFYING_BYTES));
  const found = SIGNATURES.find(([signature]) => signature.test(start));
  return found && { name: found[1], format: found[2] ?? 'other', advice: found[3] };
}

/** Throws if the file is known to be of a format other than `own`. `wanted` is what the reader takes, as in "not a table". */
export function refuseOtherFormat(head: Uint8Array, wanted: string, own?: FileFormat): void {
  const found = identifyFile(head);
  if (!found || found.format === own) return;
  throw new TrefoilError(
    'invalid-file',
    `the file is ${found.name}, not ${wanted}${found.advice ? `; ${found.advice}` : ''}`,
  );
}
