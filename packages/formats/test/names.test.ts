import { expect, test } from 'vitest';
import {
  readColumnChunks,
  readNetpbm,
  readNpy,
  readNpyChunks,
  readTable,
  writeNetpbm,
  writeNpy,
} from '../dist/index.js';
import { rejection } from './errors.js';

const [text, data] = ['a,b\n1,2\n', Float32Array.of(1, 2)];
const image = { data, width: 2, height: 1 };
const CALLS = {
  readTable: (options) => readTable(text, options),
  column: (options) => readTable(text).column('a', options),
  readColumnChunks: (options) => readColumnChunks('a\n1\n', options).next(),
  writeNpy: (options) => writeNpy(data, options),
  readNpyChunks: (options) => readNpyChunks(writeNpy(data), options).next(),
  writeNetpbm: (options) => writeNetpbm(image, options),
  readNetpbm: (options) => readNetpbm(writeNetpbm(image), options),
};

test.each([
  ['readTable', { sep: ';' }, /given as delimiter/],
  ['readTable', { delimeter: ';' }, /spelled delimiter/],
  ['readTable', { skiprows: 1 }, /skiprows is 1/],
  ['readTable', { nrows: 1 }, /slice the column/],
  ['readTable', { names: ['x', 'y'] }, /set header/],
  ['readTable', { thousands: ',' }, /set decimal/],
  ['readTable', { comment: '%' }, /a comment starts with/],
  ['readTable', { encoding: 'shift_jis' }, /decode the text/],
  ['column', { na_values: [-999] }, /na_values/],
  ['column', { dtype: 'int32' }, /convertElements/],
  ['readColumnChunks', { usecols: [1] }, /given as column/],
  ['readColumnChunks', { colum: 'b' }, /spelled column/],
  ['readColumnChunks', { skipna: true }, /set missing/],
  ['writeNpy', { order: 'F' }, /given as fortranOrder/],
  ['writeNpy', { fortran_order: true }, /spelled fortranOrder/],
  ['writeNpy', { type: 'float64' }, /given as dtype/],
  ['readNpyChunks', { chunksize: 1 }, /given as chunkLength/],
  ['writeNetpbm', { ascii: true }, /given as plain/],
  ['writeNetpbm', { scale: 0 }, /scale is 0/],
  ['readNetpbm', { limitInputPixels: 1 }, /given as maxPixels/],
])('%s refuses %o', async (name, options, message) => {
  expect(await rejection((async () => CALLS[name](options))())).toMatch(message);
});

test.each(Object.keys(CALLS))("%s takes a caller's own keys, and those that change nothing", async (name) => {
  const own = {
    label: 'a',
    type: 'sales',
    comment: 'from Q3',
    order: 'C',
    skiprows: 0,
    encoding: 'utf-8',
    sep: null,
  };
  expect(JSON.stringify(await CALLS[name](own))).toBe(JSON.stringify(await CALLS[name]({})));
});

test('what is read can be the options of a write', () => {
  const [npy, pfm] = [writeNpy(data, { shape: [1, 2] }), writeNetpbm(image)];
  expect(writeNpy(data, readNpy(npy))).toEqual(npy);
  expect(writeNetpbm(image, readNetpbm(pfm))).toEqual(pfm);
});
