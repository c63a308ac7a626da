import { TrefoilError } from '@trefoil/core';
import {
  checkChoice,
  checkFlag,
  checkInteger,
  checkOptionNames,
  type ForeignNames,
  invalidArgument,
} from '@trefoil/core/internal';
import { convertElements } from '../convert.js';
import { DTYPES, type Dtype, type DtypeArray, dtypeOf, LAYOUTS } from '../dtypes.js';
import { encodeFloat16 } from '../float16.js';
import { type ByteOrder, formatDescr } from './descr.js';
import { formatShape, MAX_AXES, type NpyVersion, writeHeader } from './header.js';
import { elementCount, NATIVE_ORDER, reverseAxes, swapBytes } from './layout.js';

export interface WriteNpyOptions {
  /** Defaults to one axis. */
  shape?: readonly number[] | undefined;
  /** Defaults to the array's own. */
  dtype?: Dtype | undefined;
  version?: NpyVersion | undefined;
  byteOrder?: ByteOrder | undefined;
  /** The order in the file. `data` is in C order either way. */
  fortranOrder?: boolean | undefined;
}

const FOREIGN_NAMES: ForeignNames = {
  order: (order) => /^f$/i.test(String(order)) && 'fortranOrder',
  fortran: 'fortranOrder',
  endian: 'byteOrder',
  endianness: 'byteOrder',
  bigendian: 'byteOrder',
  type: (type) => (DTYPES.includes(type as Dtype) || /^[fiu](8|16|32|64)$/.test(String(type))) && 'dtype',
  dims: (dims) => Array.isArray(dims) && 'shape',
};

function checkShape(value: unknown, length: number): number[] {
  if (!Array.isArray(value) || value.length > MAX_AXES) {
    throw invalidArgument('shape', value, `an array of at most ${MAX_AXES} whole numbers`);
  }
  const shape = Array.from(value, (extent, axis) =>
    checkInteger(`shape[${axis}]`, extent, 0, Number.MAX_SAFE_INTEGER),
  );
  const count = elementCount(shape);
  if (count !== length) {
    throw new TrefoilError(
      'invalid-argument',
      `shape is ${formatShape(shape)}, which has ${count} elements, but must have data's ${length}`,
    );
  }
  return shape;
}

/** What `writeNpy` puts before so many elements of one axis. Its length is the same for every count. */
export function writeNpyHeader(dtype: Dtype, count: number): Uint8Array<ArrayBuffer> {
  const descr = formatDescr(checkChoice('dtype', dtype, DTYPES), 'little');
  const shape = [checkInteger('count', count, 0, Number.MAX_SAFE_INTEGER)];
  return writeHeader({ version: 1, descr, fortranOrder: false, shape });
}

export function writeNpy(data: DtypeArray, options: WriteNpyOptions = {}): Uint8Array<ArrayBuffer> {
  checkOptionNames(options, ['shape', 'dtype', 'version', 'byteOrder', 'fortranOrder'], FOREIGN_NAMES);
  const ownDtype = dtypeOf(data);
  const dtype = options.dtype ?? ownDtype;
  const shape = checkShape(options.shape ?? [data.length], data.length);
  const version = checkChoice('version', options.version ?? 1, [1, 2, 3]);
  const byteOrder = checkChoice('byteOrder', options.byteOrder ?? 'little', ['little', 'big']);
  const fortranOrder = checkFlag('fortranOrder', options.fortranOrder);

  const converted = convertElements(data, dtype);
  const stored = dtype === 'float16' ? encodeFloat16(converted as Float32Array) : converted;
  const { itemBytes } = LAYOUTS[dtype];
  let body = new Uint8Array(stored.buffer, stored.byteOffset, stored.byteLength);
  if (fortranOrder) body = new Uint8Array(reverseAxes(body.slice().buffer, shape, itemBytes));

  const header = writeHeader({ version, descr: formatDescr(dtype, byteOrder), fortranOrder, shape });
  const bytes = new Uint8Array(header.length + body.length);
  bytes.set(header);
  bytes.set(body, header.length);
  if (byteOrder !== NATIVE_ORDER) swapBytes(bytes.subarray(header.length), itemBytes);
  return bytes;
}
