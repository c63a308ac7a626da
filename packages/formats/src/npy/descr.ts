// NumPy's type strings: a byte order, a kind and a size in bytes, as in '<f4'.

import { TrefoilError } from '@trefoil/core';
import { DTYPES, type Dtype, LAYOUTS } from '../dtypes.js';
import { excerpt } from '../excerpt.js';
import { NATIVE_ORDER } from './layout.js';

export type ByteOrder = 'little' | 'big';

const TEXT = ['strings', 'convert them with array.astype(float)'] as const;
const TIME = ['dates or durations', "save array.astype('int64')"] as const;

/** By kind: what such a file holds, and how to get numbers from it in Python. */
const REFUSED: Readonly<Record<string, readonly [string, string] | undefined>> = {
  c: ['complex values', 'save array.real, array.imag or abs(array)'],
  O: ['pickled Python objects', 'convert them with array.astype(float)'],
  U: TEXT,
  S: TEXT,
  M: TIME,
  m: TIME,
  '[': ['a structured record type, not plain numbers', "save one field, as array['name']"],
};

export function parseDescr(descr: string): { dtype: Dtype; byteOrder: ByteOrder } {
  const code = descr.replace(/^[<>|=]/, '');
  const dtype = DTYPES.find((name) => `${LAYOUTS[name].kind}${LAYOUTS[name].itemBytes}` === code);
  if (!dtype) {
    const [what, fix] = REFUSED[code[0]] ?? ['an unsupported type', "save array.astype('float64')"];
    throw new TrefoilError(
      'invalid-file',
      `the .npy file holds ${what} (dtype ${excerpt(descr)}); in NumPy, ${fix}`,
    );
  }
  return { dtype, byteOrder: descr[0] === '<' ? 'little' : descr[0] === '>' ? 'big' : NATIVE_ORDER };
}

export function formatDescr(dtype: Dtype, byteOrder: ByteOrder): string {
  const { kind, itemBytes } = LAYOUTS[dtype];
  const order = itemBytes === 1 ? '|' : byteOrder === 'little' ? '<' : '>';
  return `${order}${kind}${itemBytes}`;
}
