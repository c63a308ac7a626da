import { TrefoilError } from '@trefoil/core';
import { checkBytes } from '../bytes.js';
import { type Dtype, type DtypeArray, type DtypeArrays, LAYOUTS } from '../dtypes.js';
import { decodeFloat16 } from '../float16.js';
import { type ByteOrder, parseDescr } from './descr.js';
import { formatShape, type Header, readHeader } from './header.js';
import { elementCount, NATIVE_ORDER, reverseAxes, swapBytes } from './layout.js';

/** `version`, `descr` and `fortranOrder` describe the file. `data` is in C order and native byte order. */
export type NpyArray<Memory extends ArrayBufferLike = ArrayBufferLike> = {
  [Type in Dtype]: Header & { dtype: Type; data: DtypeArrays<Memory>[Type] };
}[Dtype];

export interface NpyHeader extends Header {
  dtype: Dtype;
  byteOrder: ByteOrder;
  count: number;
  /** Of an element in the file. */
  itemBytes: number;
  /** Where the elements start. */
  dataOffset: number;
}

/** `actual` is the number of bytes after the header. */
export function checkLength(actual: number, { shape, dtype, count, itemBytes }: NpyHeader): void {
  const expected = count * itemBytes;
  if (actual === expected) return;
  const array = `${dtype} of shape ${formatShape(shape)}`;
  throw new TrefoilError(
    'invalid-file',
    actual < expected
      ? `the .npy file is truncated: ${array} takes ${expected} bytes, but only ${actual} follow the header; copy or save it again`
      : `the .npy file has ${actual - expected} trailing bytes after its ${array}; save one array per file`,
  );
}

/** Works in place, except for float16. */
export function decode(
  buffer: ArrayBuffer,
  { dtype, byteOrder, itemBytes }: NpyHeader,
): DtypeArray<ArrayBuffer> {
  if (byteOrder !== NATIVE_ORDER) swapBytes(new Uint8Array(buffer), itemBytes);
  if (dtype === 'float16') return decodeFloat16(new Uint16Array(buffer));
  const data = new LAYOUTS[dtype].array(buffer);
  // NumPy takes any nonzero byte as true.
  if (dtype === 'bool') for (let i = 0; i < data.length; i++) if (data[i] > 1) data[i] = 1;
  return data;
}

/** From the file's first `MAX_NPY_HEADER_BYTES` bytes. The file's length is checked, if it is given. */
export function readNpyHeader(head: Uint8Array, fileBytes?: number): NpyHeader {
  const fields = readHeader(head);
  const { dtype, byteOrder } = parseDescr(fields.descr);
  const { itemBytes } = LAYOUTS[dtype];
  const header = { ...fields, dtype, byteOrder, count: elementCount(fields.shape), itemBytes };
  if (fileBytes !== undefined) checkLength(fileBytes - header.dataOffset, header);
  if ([...header.shape, header.count * itemBytes].every(Number.isSafeInteger)) return header;
  throw new TrefoilError(
    'limit-exceeded',
    `the .npy header claims the shape ${formatShape(header.shape)}, but a side and the size in bytes must be below 2^53`,
  );
}

export function readNpy(bytes: Uint8Array): NpyArray<ArrayBuffer> {
  const header = readNpyHeader(bytes, checkBytes('bytes', bytes).length);
  const { dtype, version, descr, fortranOrder, shape } = header;
  // A copy is aligned and the caller's own. Buffer's slice() would not make one.
  const { buffer } = new Uint8Array(bytes.subarray(header.dataOffset));
  const ordered = fortranOrder ? reverseAxes(buffer, shape.toReversed(), header.itemBytes) : buffer;
  return {
    dtype,
    version,
    descr,
    fortranOrder,
    shape,
    data: decode(ordered, header),
  } as NpyArray<ArrayBuffer>;
}
