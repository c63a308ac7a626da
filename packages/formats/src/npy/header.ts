// The header of numpy.lib.format: the magic, a version, a length, and a Python dict padded with spaces.

import { TrefoilError } from '@trefoil/core';
import { checkBytes, startsWith } from '../bytes.js';
import { excerpt } from '../excerpt.js';
import { refuseOtherFormat } from '../identify.js';

export type NpyVersion = 1 | 2 | 3;

export interface Header {
  version: NpyVersion;
  descr: string;
  fortranOrder: boolean;
  shape: number[];
}

const MAGIC = '\x93NUMPY';
const LENGTH_OFFSET = MAGIC.length + 2;
const ALIGNMENT = 64;

/** All that version 1 can have. Only a structured type, which is refused, needs more. */
export const MAX_NPY_HEADER_BYTES: number = LENGTH_OFFSET + 4 + 0xffff;
/** NumPy's own limit. */
export const MAX_AXES = 64;

/** Versions 2 and 3 widen the length from two bytes to four. */
function dictOffset(version: number): number {
  return LENGTH_OFFSET + (version === 1 ? 2 : 4);
}

function invalid(message: string): TrefoilError {
  return new TrefoilError('invalid-file', message);
}

export function isNpy(bytes: Uint8Array): boolean {
  return startsWith(checkBytes('bytes', bytes), MAGIC);
}

export function formatShape(shape: readonly number[]): string {
  return `(${shape.join(', ')}${shape.length === 1 ? ',' : ''})`;
}

function parseDict(dict: string): Omit<Header, 'version'> {
  const field = (key: string, value: RegExp): string => {
    const match = new RegExp(`[{,]\\s*['"]${key}['"]\\s*:\\s*(${value.source})\\s*[,}]`).exec(dict);
    if (!match)
      throw invalid(`the .npy header has no valid ${key}: ${excerpt(dict.trim())}; save the array again`);
    return match[1];
  };
  // A list of fields is a structured type. Python 2 wrote long integers as 3L.
  const descr = field('descr', /'[^']*'|"[^"]*"|\[.*\]/).replace(/^['"]|['"]$/g, '');
  const fortranOrder = field('fortran_order', /True|False/) === 'True';
  const extents = field('shape', /\(\s*(?:\d+L?\s*,\s*)*(?:\d+L?\s*)?\)/).match(/\d+/g) ?? [];
  if (extents.length > MAX_AXES)
    throw invalid(
      `the .npy header has ${extents.length} axes, but NumPy allows ${MAX_AXES}; save the array again`,
    );
  return { descr, fortranOrder, shape: extents.map(Number) };
}

export function readHeader(bytes: Uint8Array): Header & { dataOffset: number } {
  if (!isNpy(bytes)) {
    if (bytes.length === 0) throw invalid('the file is empty; save the array again');
    refuseOtherFormat(bytes, 'a .npy array');
    throw invalid('the file is not a .npy file: it lacks the signature; save the array with numpy.save');
  }
  const need = (length: number): void => {
    if (bytes.length >= length) return;
    throw invalid(
      `the .npy file is truncated: it ends inside its header, after ${bytes.length} bytes; copy it again`,
    );
  };

  need(LENGTH_OFFSET);
  const [version, minor] = bytes.subarray(MAGIC.length);
  if ((version !== 1 && version !== 2 && version !== 3) || minor !== 0) {
    throw invalid(`the .npy file has version ${version}.${minor}; save it as version 1.0, 2.0 or 3.0`);
  }

  const start = dictOffset(version);
  need(start);
  const view = new DataView(bytes.buffer, bytes.byteOffset + LENGTH_OFFSET);
  const dataOffset = start + (version === 1 ? view.getUint16(0, true) : view.getUint32(0, true));
  if (dataOffset > MAX_NPY_HEADER_BYTES) {
    throw invalid(
      `the .npy header claims ${dataOffset} bytes, but an array of plain numbers has at most ${MAX_NPY_HEADER_BYTES}; save the array again`,
    );
  }
  need(dataOffset);

  // Version 3 is UTF-8 and the others Latin-1, but they differ only in field names, which are refused.
  const dict = new TextDecoder().decode(new Uint8Array(bytes.subarray(start, dataOffset)));
  return { version, ...parseDict(dict), dataOffset };
}

export function writeHeader({ version, descr, fortranOrder, shape }: Header): Uint8Array<ArrayBuffer> {
  const order = fortranOrder ? 'True' : 'False';
  const dict = `{'descr': '${descr}', 'fortran_order': ${order}, 'shape': ${formatShape(shape)}, }`;
  const start = dictOffset(version);
  const length = Math.ceil((start + dict.length + 1) / ALIGNMENT) * ALIGNMENT;
  const text = `${`${MAGIC.padEnd(start, '\0')}${dict}`.padEnd(length - 1)}\n`;

  const bytes = Uint8Array.from(text, (character) => character.charCodeAt(0));
  bytes[MAGIC.length] = version;
  // At most 64 axes fit two bytes, and the upper two of a wider length stay zero.
  new DataView(bytes.buffer).setUint16(LENGTH_OFFSET, length - start, true);
  return bytes;
}
