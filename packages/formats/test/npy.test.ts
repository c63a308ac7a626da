import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { convertElements, DTYPES, type DtypeArray, isNpy, readNpy, writeNpy } from '../dist/index.js';
import { failure } from './errors.js';

/** A version 1 file put together without the writer, and with no padding. */
function npy(dict: string, body: Iterable<number> = []): Uint8Array {
  return Uint8Array.from([
    0x93,
    ...Buffer.from('NUMPY'),
    1,
    0,
    dict.length,
    0,
    ...Buffer.from(dict),
    ...body,
  ]);
}

function dict(descr: string, shape: string, fortranOrder = 'False'): string {
  return `{'descr': ${descr}, 'fortran_order': ${fortranOrder}, 'shape': ${shape}, }`;
}

describe.skipIf(!hasData)('files written by NumPy', () => {
  interface Expected {
    version: number;
    descr: string;
    fortranOrder: boolean;
    shape: number[];
    values?: (number | string)[];
    refuse?: string;
  }
  const load = (name: string): Buffer => readFileSync(join(dataFolder, 'npy', name));
  const files: [string, Expected][] = hasData
    ? Object.entries(JSON.parse(String(load('expected.json'))))
    : [];

  test.each(files)(
    '%s is read and written back byte for byte, or refused with its cause',
    (name, expected) => {
      const { values = [], refuse, version, descr, fortranOrder, shape } = expected;
      if (refuse) {
        expect(failure(() => readNpy(load(name)))).toContain(refuse);
        return;
      }
      const array = readNpy(load(name));
      expect(array).toMatchObject({ version, descr, fortranOrder, shape });
      expect([...array.data]).toEqual(values.map((v) => (array.dtype === 'int64' ? BigInt(v) : Number(v))));
      const byteOrder = descr.startsWith('>') ? 'big' : 'little';
      expect(Buffer.from(writeNpy(array.data, { ...array, byteOrder }))).toEqual(load(name));
    },
  );
});

describe('readNpy', () => {
  test('swaps big-endian elements of every width', () => {
    const body = [1, 2, 3, 4, 5, 6, 7, 8];
    expect([...readNpy(npy(dict("'>u2'", '(4,)'), body)).data]).toEqual([0x102, 0x304, 0x506, 0x708]);
    expect([...readNpy(npy(dict("'>u4'", '(2,)'), body)).data]).toEqual([0x1020304, 0x5060708]);
    expect([...readNpy(npy(dict("'>u8'", '()'), body)).data]).toEqual([0x102030405060708n]);
  });

  test('finds each element of a Fortran-order file at its column-major offset', () => {
    const shape = [35, 2, 1, 3, 4];
    const offsets = Uint16Array.from({ length: 840 }, (_, i) => i);
    const { data } = readNpy(npy(dict("'=u2'", `(${shape})`, 'True'), new Uint8Array(offsets.buffer)));
    const offsetOf = (i: number): number =>
      Math.floor(i / 24) + 35 * (Math.floor(i / 12) % 2) + 70 * (Math.floor(i / 4) % 3) + 210 * (i % 4);
    expect(data).toEqual(offsets.map(offsetOf));
  });

  test("accepts other writers' spelling of the header, and any nonzero byte as true", () => {
    const file = npy('{"shape":(1L,3L),"fortran_order":False,"descr":"|b1"}\n', [0, 1, 255]);
    expect(readNpy(file)).toMatchObject({ dtype: 'bool', shape: [1, 3], data: Uint8Array.of(0, 1, 1) });
  });

  test('leaves an unaligned Buffer unchanged and shares no memory with it', () => {
    const file = Buffer.from([0, ...writeNpy(Float64Array.of(1.5), { byteOrder: 'big' })]).subarray(1);
    const before = [...file];
    const { data } = readNpy(file);
    expect([...file]).toEqual(before);
    file.fill(0);
    expect([...data]).toEqual([1.5]);
  });

  test('refuses a file cut at any byte', () => {
    const file = writeNpy(Int32Array.of(1, 2, 3), { version: 2 });
    for (let length = 0; length < file.length; length++) {
      const cut = file.subarray(0, length);
      expect(isNpy(cut)).toBe(length >= 6);
      expect(failure(() => readNpy(cut))).toMatch(
        length >= 6 ? /^invalid-file: .*truncated/ : /^invalid-file/,
      );
    }
  });

  test.each([
    ['2 trailing bytes', npy(dict("'|u1'", '(1,)'), [1, 2, 3])],
    ['truncated', npy(dict("'<f8'", '(99999999999, 99999999999)'))],
    ['complex', npy(dict("'<c16'", '(0,)'))],
    ['structured', npy(dict("[('shape', '<f4', (2,))]", '(0,)'))],
    ['Python objects', npy(dict("'|O'", '(0,)'))],
    ['strings', npy(dict("'<U3'", '(0,)'))],
    ['dates', npy(dict("'<M8[ns]'", '(0,)'))],
    ['unsupported type', npy(dict("'<f16'", '(0,)'))],
    ['no valid shape', npy(dict("'<f4'", '(-1,)'))],
    ['no valid fortran_order', npy(dict("'<f4'", '(0,)', '2'))],
    ['version 4.0', npy(dict("'<f4'", '(0,)')).with(6, 4)],
    ['.npz', Buffer.from('PK\x03\x04 arr_0.npy')],
  ])('names the cause: %s', (cause, file) => {
    expect(failure(() => readNpy(file))).toMatch(new RegExp(`^invalid-file: .*${cause}`));
  });
});

describe('writeNpy', () => {
  test('round-trips any dtype, shape, version, byte order and element order', () => {
    const options = fc.record({
      dtype: fc.constantFrom(...DTYPES),
      shape: fc.array(fc.integer({ min: 0, max: 4 }), { maxLength: 5 }),
      version: fc.constantFrom(1, 2, 3),
      byteOrder: fc.constantFrom('little', 'big'),
      fortranOrder: fc.boolean(),
    });
    fc.assert(
      fc.property(options, ({ byteOrder, ...rest }) => {
        const length = rest.shape.reduce((a, b) => a * b, 1);
        const data = Float64Array.from({ length }, (_, i) => i % (rest.dtype === 'bool' ? 2 : 127));
        const file = writeNpy(data, { byteOrder, ...rest });
        expect(readNpy(file)).toMatchObject({ ...rest, data: convertElements(data, rest.dtype) });
        expect((file.indexOf(10) + 1) % 64).toBe(0);
      }),
      { numRuns: 500 },
    );
  });

  test('round-trips every float16', () => {
    const bits = Uint16Array.from({ length: 2 ** 16 }, (_, i) => i);
    const { data } = readNpy(npy(dict("'=f2'", '(65536,)'), new Uint8Array(bits.buffer)));
    expect([1, 0x3c00, 0x7bff, 0x8000, 0xfc00].map((i) => data[i])).toEqual([
      2 ** -24,
      1,
      65504,
      -0,
      -Infinity,
    ]);
    const written = new Uint16Array(writeNpy(data, { dtype: 'float16' }).slice(-bits.byteLength).buffer);
    expect(bits.filter((i) => written[i] !== (Number.isNaN(data[i]) ? 0x7e00 : i))).toHaveLength(0);
  });

  test("writes only a view's own elements, and leaves them unchanged", () => {
    const view = Int16Array.of(1, 2, 3, 4).subarray(1, 3);
    expect(readNpy(writeNpy(view, { byteOrder: 'big', fortranOrder: true })).data).toEqual(
      Int16Array.of(2, 3),
    );
    expect([...view]).toEqual([2, 3]);
  });

  test('refuses bad arguments and lossy dtypes', () => {
    const data = Float64Array.of(1, 0.5);
    expect(failure(() => writeNpy(data, { shape: [3] }))).toMatch(/^invalid-argument: shape is \(3,\)/);
    expect(failure(() => writeNpy(data, { shape: [-1, -2] }))).toMatch(/^invalid-argument: shape\[0\]/);
    expect(failure(() => writeNpy([1] as unknown as DtypeArray))).toMatch(/Float64Array.from/);
    expect(failure(() => writeNpy(data, { dtype: 'int32' }))).toMatch(/^lossy-conversion: .*index 1 is 0.5/);
  });
});
