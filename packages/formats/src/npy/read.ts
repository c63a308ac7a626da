import { TrefoilError } from '@trefoil/core';
import { type Dtype, type DtypeArray, type DtypeArrays, LAYOUTS } from '../dtypes.js';
import { decodeFloat16 } from '../float16.js';
import { parseDescr } from './descr.js';
import { formatShape, type Header, readHeader } from './header.js';
import { elementCount, NATIVE_ORDER, reverseAxes, swapBytes } from './layout.js';

/** `version`, `descr` and `fortranOrder` describe the file. `data` is in C order and native byte order. */
export type NpyArray = { [Type in Dtype]: Header & { dtype: Type; data: DtypeArrays[Type] } }[Dtype];

function checkLength(actual: number, shape: readonly number[], dtype: Dtype): void {
  const expected = elementCount(shape) * LAYOUTS[dtype].itemBytes;
  if (actual === expected) return;
  const array = `${dtype} of shape ${formatShape(shape)}`;
  throw new TrefoilError(
    'invalid-file',
    actual < expected
      ? `the .npy file is truncated: ${array} takes ${expected} bytes, but only ${actual} follow the header; copy or save it again`
      : `the .npy file has ${actual - expected} trailing bytes after its ${array}; save one array per file`,
  );
}

function decode(buffer: ArrayBuffer, dtype: Dtype): DtypeArray {
  if (dtype === 'float16') return decodeFloat16(new Uint16Array(buffer));
  const data = new LAYOUTS[dtype].array(buffer);
  // NumPy takes any nonzero byte as true.
  if (dtype === 'bool') for (let i = 0; i < data.length; i++) if (data[i] > 1) data[i] = 1;
  return data;
}

export function readNpy(bytes: Uint8Array): NpyArray {
  const { dataOffset, ...header } = readHeader(bytes);
  const { dtype, byteOrder } = parseDescr(header.descr);
  const { itemBytes } = LAYOUTS[dtype];
  checkLength(bytes.length - dataOffset, header.shape, dtype);

  // A copy is aligned and the caller's own. Buffer's slice() would not make one.
  const body = new Uint8Array(bytes.subarray(dataOffset));
  if (byteOrder !== NATIVE_ORDER) swapBytes(body, itemBytes);
  const buffer = header.fortranOrder
    ? reverseAxes(body.buffer, header.shape.toReversed(), itemBytes)
    : body.buffer;
  return { dtype, ...header, data: decode(buffer, dtype) } as NpyArray;
}
