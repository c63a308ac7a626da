// Whatever holds an array, as the bytes of a .npy: that file itself, an array of a .npz, or an image's samples.

import { refusal } from '@trefoil/core/internal';
import { MAX_NPY_HEADER_BYTES, openNpz, readNpyHeader, refuseOtherFormat, writeNpy } from '@trefoil/formats';
import { type ColumnFlags, isNpyFile } from '../files/data-file.js';
import { denseArrayOf, isNpzFile } from '../files/npz-file.js';
import { type ByteChunks, collect, peek } from '../files/read.js';
import { withNaNForNoData } from '../image/no-data.js';
import { decodeStored, isImageFile } from '../image/read.js';
import { shapeOf } from '../image/write.js';
import { type Input, openInput } from './input.js';

export interface Source extends Input {
  /** Otherwise it is text. */
  isArray: boolean;
  /** An image has declared a no-data value, and NaN stands for it. */
  marksNoData?: boolean;
  notes: string[];
}

async function fromNpz(input: Input, { array: name, column, maxBytes }: ColumnFlags): Promise<Source> {
  // An archive of arrays often is a table's columns.
  const array = denseArrayOf(await openNpz(await collect(input.chunks), { maxBytes }), name ?? column);
  readNpyHeader(await array.head(), array.byteLength);
  const unpacked = array.chunks();
  const close = (): Promise<void> => unpacked.return().then(input.close);
  return {
    ...(await peek(unpacked, MAX_NPY_HEADER_BYTES)),
    isOnDisk: input.isOnDisk,
    close,
    isArray: true,
    notes: [],
  };
}

async function fromImage(input: Input, flags: ColumnFlags): Promise<Source> {
  const stored = await decodeStored(await collect(input.chunks), flags);
  const { image, noData, notes } = stored;
  const data = withNaNForNoData(stored);
  const marksNoData = noData !== undefined && (data as Float64Array).includes(Number.NaN);
  if (marksNoData) notes.push(`left out the samples that hold the no-data value, ${noData}`);
  if (image.alpha) notes.push('its samples include those of alpha');
  const head = writeNpy(data, { shape: shapeOf(image) });
  const chunks = (async function* (): ByteChunks {
    yield head;
  })();
  return { head, chunks, isOnDisk: input.isOnDisk, close: input.close, isArray: true, marksNoData, notes };
}

async function sourceOf(path: string, input: Input, flags: ColumnFlags): Promise<Source> {
  if (isNpzFile(input.head, flags)) return fromNpz(input, flags);
  const isImage = isImageFile(path, input.head);
  const isArray = isImage || isNpyFile(path, input.head);
  if (!isArray) refuseOtherFormat(input.head, 'an array, a table or an image');
  else if (flags.column !== undefined)
    throw refusal(`--column is for text files; ${isImage ? 'an image' : 'a .npy'} is read whole`);
  return isImage ? fromImage(input, flags) : { ...input, isArray, notes: [] };
}

/** `label` is the progress bar's, if there is to be one. */
export async function openSource(
  path: string,
  flags: ColumnFlags,
  label: string | undefined,
): Promise<Source> {
  const input = await openInput(path, label);
  try {
    return await sourceOf(path, input, flags);
  } catch (error) {
    await input.close();
    throw error;
  }
}
