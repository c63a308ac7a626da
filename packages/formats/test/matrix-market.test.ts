import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  isGzip,
  isMatrixMarket,
  readMatrixMarket,
  readMatrixMarketVector,
  writeMatrixMarketVector,
} from '@trefoil/formats';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { dataFolder, hasData } from '../../../test-support/data.js';
import { runs } from '../../../test-support/effort.js';
import { failure, rejection } from './errors.js';

/** Lines are parted by |. */
const file = (kind, body) => `%%MatrixMarket matrix ${kind}\n${body.replaceAll('|', '\n')}\n`;
const general = (body) => file('coordinate real general', body);
const symmetric = (body) => file('coordinate real symmetric', body);
const CLEAN = symmetric(`% Größe ${'-'.repeat(300)}|3 3 4|1 1 4|2 1 -1.5|3 2 0.25e-1|3 3 0`);

function* entriesOf({ rowCount, rowOffsets, columns, values }) {
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) yield [row, columns[k], values[k]];
  }
}

function denseOf(matrix) {
  const dense = Array.from({ length: matrix.rowCount }, () => Array(matrix.columnCount).fill(0));
  for (const [row, column, value] of entriesOf(matrix)) dense[row][column] = value;
  return dense;
}

/** Refills one buffer, as a reader of files may. */
function* inChunks(bytes, size) {
  const buffer = Buffer.alloc(size);
  for (let at = 0; at < bytes.length; at += size)
    yield buffer.subarray(0, bytes.copy(buffer, 0, at, at + size));
}

test('gives the whole matrix, and what the banner said', async () => {
  expect(await readMatrixMarket(CLEAN)).toEqual({
    rowCount: 3,
    columnCount: 3,
    rowOffsets: Uint32Array.of(0, 2, 4, 6),
    columns: Uint32Array.of(0, 1, 0, 2, 1, 2),
    values: Float64Array.of(4, -1.5, -1.5, 0.025, 0.025, 0),
    layout: 'coordinate',
    field: 'real',
    symmetry: 'symmetric',
    entryCount: 4,
    notes: [],
  });
});

test.each([
  ['array real general', '2 3|1|0|3|4|0|6', '1,3,0|0,4,6'],
  ['array integer symmetric', '2 2|1|2|3', '1,2|2,3'],
  ['array real skew-symmetric', '3 3|1|2|3', '0,-1,-2|1,0,-3|2,3,0'],
  ['coordinate real skew-symmetric', '2 2 2|1 2 5|1 1 0', '0,5|-5,0'],
  ['coordinate pattern general', '1 3 2|1 3|1 1', '1,0,1'],
  ['coordinate double hermitian', '2 2 1|1 2 7', '0,7|7,0'],
  ['coordinate real general', '1 3 3|1 1 NaN|1.0e+00 2 -inf|1 3 \u22121e-999', 'NaN,-Infinity,0'],
  ['coordinate real general', '0 0 0', ''],
])('reads %s: %s', async (kind, body, dense) => {
  const matrix = await readMatrixMarket(file(kind, body));
  expect([denseOf(matrix).join('|'), matrix.notes]).toEqual([dense, []]);
});

test.each([
  [general('1 1 2|1 1 2|1 1 3'), '5', /more than once/],
  [symmetric('3 3 2|2 1 1|2 3 2'), '0,1,0|1,0,2|0,2,0', /both sides of the diagonal/],
  [general('1 1 1|1 1 2.5').trim(), '2.5', /^line 3: .* may be cut short/],
])('leaves a note on %j', async (text, dense, note) => {
  const matrix = await readMatrixMarket(text);
  expect([denseOf(matrix).join('|'), matrix.notes]).toEqual([dense, [expect.stringMatching(note)]]);
});

describe.each(
  Object.entries({
    'a BOM': (text) => Buffer.from(`\ufeff${text}`),
    CRLF: (text) => Buffer.from(text.replaceAll('\n', '\r\n')),
    'CRLF, converted twice': (text) => Buffer.from(text.replaceAll('\n', '\r\r\n')),
    CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
    tabs: (text) => Buffer.from(text.replaceAll(' ', '\t').replaceAll('\n', '\t\n ')),
    'no-break spaces': (text) => Buffer.from(text.replaceAll(' ', '\u00a0')),
    'comments after entries': (text) => Buffer.from(text.replace(/(\d)\n/g, '$1 % 1 2\n')),
    'Ctrl-Z': (text) => Buffer.from(`${text}\x1a`),
    'Latin-1': (text) => Buffer.from(text, 'latin1'),
    'UTF-16LE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    'UTF-16BE': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    gzip: (text) => gzipSync(text),
    'gzip of several members, padded': (text) =>
      Buffer.concat([gzipSync(text.slice(0, 60)), gzipSync(''), gzipSync(text.slice(60)), Buffer.alloc(9)]),
  }),
)('a file with %s', (name, encode) => {
  test('is recognised', () => {
    const bytes = encode(CLEAN);
    expect([isMatrixMarket(bytes), isGzip(bytes)]).toEqual([
      !name.startsWith('gzip'),
      name.startsWith('gzip'),
    ]);
  });

  test('gives the same matrix and line numbers wherever its chunks end', async () => {
    const clean = await readMatrixMarket(CLEAN);
    for (const size of [1, 2, 7, 4096]) {
      expect(await readMatrixMarket(inChunks(encode(CLEAN), size))).toEqual(clean);
      const bad = inChunks(encode(CLEAN.replace('3 3 0', '3 4 0')), size);
      expect(await rejection(readMatrixMarket(bad))).toMatch('line 7: column 4');
    }
  });
});

test('isMatrixMarket is false for other files', () => {
  const heads = ['', '% a comment\n1 2', 'MatrixMarket,price'];
  expect(heads.filter((head) => isMatrixMarket(Buffer.from(head)))).toEqual([]);
});

test.each([
  ['', 'invalid-file: the file is empty'],
  ['matrix.mtx', 'line 1: "matrix.mtx" is not a Matrix Market banner'],
  [file('coordinate real', '1 1 0'), 'line 1: the banner has 4 words, but must have 5'],
  [file('coordinate complex general', '1 1 0'), 'line 1: complex values are not supported'],
  [file('coordinate real constructor', '1 1 0'), 'symmetry is "constructor"'],
  [file('array pattern general', '1 1'), 'a pattern has no values'],
  [general('% only this'), 'ends before its size line'],
  [general('2 2'), 'line 2: the size line is "2 2"'],
  [general('2 -2 0'), 'the number of columns is -2'],
  [general('5000000000 1 0'), 'limit-exceeded: line 2: the size is 5000000000 × 1'],
  [symmetric('2 3 0'), 'a symmetric matrix is square'],
  [general('2 2 1||% note|1 1 1||2 2 1'), 'line 7: the size line promises 1 entry, but the file goes on'],
  [general('2 2 3|1 1 1|2').trim(), 'promises 3 entries, but the file holds 2'],
  [general('2 2 1|1 1'), 'line 3: the entry is "1 1"'],
  [general('2 2 1|1 1.5'), 'line 3: the entry is "1 1.5"'],
  [general('2 2 1|1 1 1 0'), 'line 3: the entry is "1 1 1 0"'],
  [general('2 2 1|1 0 1'), 'line 3: column 0, but indices start at 1'],
  [general('2 2 1|4294967297 1 1'), 'row 4294967297 is outside the 2 × 2 matrix'],
  [general('2 2 1|1.5 1 1'), 'the row "1.5" is not a whole number'],
  [general('2 2 1|1 1 1,234'), 'the value "1,234" is not a number; write it with a decimal point'],
  [general('2 2 1|1 1 1e999'), 'too large for f64'],
  [file('coordinate pattern general', '2 2 1|1 1 5'), 'pattern entries are "row column"'],
  [file('array integer general', '1 1|1.5'), '"1.5" is not an integer'],
  [file('array integer general', '1 1|9007199254740993'), 'beyond 2^53'],
  [file('coordinate real skew-symmetric', '2 2 2|2 1 1|2 2 3'), 'line 4: entry (2, 2) is 3'],
  [symmetric('2 2 3|1 1 1||2 1 5|%|1 2 5'), 'ambiguous-file: line 7: entry (1, 2) mirrors (2, 1) on line 5'],
])('refuses %j', async (text, message) => {
  expect(await rejection(readMatrixMarket(text))).toMatch(message);
});

describe('what a small file claims', () => {
  test.each([
    [general('2000000000 2000000000 4000000000|1 1 1'), 'promises 4000000000 entries, but the file holds 1'],
    [file('array real general', '2000000000 2|1'), 'promises 4000000000 entries, but the file holds 1'],
    [general('2000000000 2000000000 1|1 1 1'), /^limit-exceeded: line 2: .* 16777216; .* set maxEmptyRows/],
    [file('array real general', '2000000000 0'), 'limit-exceeded'],
  ])('costs no memory: %j', async (text, message) => {
    const before = process.memoryUsage().arrayBuffers;
    expect(await rejection(readMatrixMarket(text, { maxEntries: 2 ** 32 - 1 }))).toMatch(message);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20);
  });

  test('is limited in rows and in the length of a vector, not in columns', async () => {
    const wide = general('1 4000000000 1|1 4000000000 1');
    expect((await readMatrixMarket(wide)).columns).toEqual(Uint32Array.of(3999999999));
    expect(await rejection(readMatrixMarketVector(wide))).toMatch('limit-exceeded');
    const tall = symmetric('10 10 1|2 1 1');
    expect(await rejection(readMatrixMarket(tall, { maxEmptyRows: 7 }))).toMatch('8 rows empty');
    expect((await readMatrixMarket(tall, { maxEmptyRows: 8 })).rowCount).toBe(10);
  });
});

describe('sources', () => {
  const numbers = Float64Array.from({ length: 20000 }, (_, i) => Math.sin(i));
  const long = Buffer.from(writeMatrixMarketVector(numbers));

  test('reads a stream, plain or gzipped', async () => {
    for (const bytes of [long, gzipSync(long)]) {
      const read = await readMatrixMarketVector(new Blob([bytes]).stream());
      expect(Buffer.from(read.buffer).equals(Buffer.from(numbers.buffer))).toBe(true);
    }
  });

  test('refuses gzip that is cut anywhere', async () => {
    const bytes = gzipSync(CLEAN);
    for (let length = 2; length < bytes.length; length++) {
      expect(await rejection(readMatrixMarket(bytes.subarray(0, length)))).toMatch('truncated or corrupt');
    }
  });

  test('refuses a second member that is cut, and junk in its place', async () => {
    for (const rest of [gzipSync('% more\n').subarray(0, -1), Buffer.from('junk')]) {
      const bytes = Buffer.concat([gzipSync(CLEAN), rest]);
      expect(await rejection(readMatrixMarket(bytes))).toMatch('truncated or corrupt');
    }
  });

  test.each([
    ['a digit', '7'],
    ['the syntax', 'x'],
  ])('blames gzip for damage to %s', async (_, character) => {
    const bytes = gzipSync(long, { level: 0 });
    bytes.write(character, bytes.indexOf('0.841') + 2);
    expect(await rejection(readMatrixMarket(bytes))).toMatch('truncated or corrupt');
  });

  test('names a tar archive', async () => {
    const tar = Buffer.alloc(1024);
    tar.write('ustar', 257);
    expect(await rejection(readMatrixMarket(gzipSync(tar)))).toMatch('tar archive');
  });

  test('gives up on an endless line, and cancels the stream', async () => {
    let isCancelled = false;
    const stream = new ReadableStream({
      pull: (controller) => controller.enqueue(Buffer.alloc(5000, '1')),
      cancel: () => {
        isCancelled = true;
      },
    });
    expect(await rejection(readMatrixMarket(stream))).toMatch('line 1: the line has over 1048576');
    expect([isCancelled, stream.locked]).toEqual([true, false]);
  });

  test("passes on a source's own error", async () => {
    const error = new Error('the disk is gone');
    for (const bytes of [long, gzipSync(long)]) {
      const source = (async function* () {
        yield bytes.subarray(0, 1000);
        throw error;
      })();
      await expect(readMatrixMarket(source)).rejects.toBe(error);
    }
  });

  test.each([[null], [new ArrayBuffer(4)], [new Float32Array(4)], [['text']]])(
    'refuses %o',
    async (source) => {
      expect(await rejection(readMatrixMarket(source))).toMatch(/^invalid-argument: .*source/);
    },
  );
});

describe('numbers', () => {
  const column = (texts) => file('array real general', `${texts.length} 1|${texts.join('|')}`);
  const digits = fc.string({ unit: fc.constantFrom(...'0123456789'), maxLength: 20, size: 'max' });
  const power = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -345, max: 280 }));
  const nearLimit = fc.bigInt(2n ** 53n - 9n, 2n ** 53n + 9n).map(String);
  const significand = fc.oneof(
    fc.tuple(digits, digits).map((parts) => parts.join('.').replace(/^\.$/, '0')),
    fc.tuple(nearLimit, fc.nat(16)).map(([text, at]) => `${text.slice(0, at)}.${text.slice(at)}`),
    fc.nat().map(String),
  );
  const exponent = fc.tuple(fc.constantFrom(...'eEdD'), power).map((parts) => parts.join(''));
  const literal = fc
    .tuple(fc.constantFrom('', '-', '+'), significand, fc.option(exponent, { nil: '' }))
    .map((parts) => parts.join(''));

  test('are what Number gives', () =>
    fc.assert(
      fc.asyncProperty(fc.array(literal, { maxLength: 100, size: 'max' }), async (texts) => {
        const expected = texts.map((text) => Number(text.replace(/d/i, 'e')));
        expect([...(await readMatrixMarketVector(column(texts)))]).toEqual(expected);
      }),
      { numRuns: runs(100) },
    ));

  test('round as Number does on a tie and just beside one', () =>
    fc.assert(
      fc.asyncProperty(
        fc.bigInt(2n ** 52n, 2n ** 53n - 1n),
        fc.integer({ min: -900, max: 900 }),
        async (bits, power) => {
          // Halfway between two doubles, as whole digits times a power of ten; then that cut short, rounded down and up.
          const tens = Math.min(power, 0);
          const tie = `${(2n * bits + 1n) * (power < 0 ? 5n : 2n) ** BigInt(Math.abs(power))}`;
          const texts = [`${tie}e${tens}`];
          for (let length = 15; length <= Math.min(tie.length, 30); length++) {
            const prefix = BigInt(tie.slice(0, length));
            texts.push(...[prefix, prefix + 1n].map((whole) => `${whole}e${tens + tie.length - length}`));
          }
          expect([...(await readMatrixMarketVector(column(texts)))]).toEqual(texts.map(Number));
        },
      ),
      {
        numRuns: runs(200),
        examples: [
          [2n ** 52n, 0],
          [2n ** 52n + 1n, -3],
        ],
      },
    ));

  test('are read whole or refused', () =>
    fc.assert(
      fc.asyncProperty(
        fc.string({ unit: fc.constantFrom(...'01.e+-x'), minLength: 1, maxLength: 5 }),
        async (text) => {
          const read = readMatrixMarketVector(column([text]));
          if (Number.isFinite(Number(text)) && !text.includes('x'))
            expect((await read)[0]).toBe(Number(text));
          else expect(await rejection(read)).toMatch('line 3: the value');
        },
      ),
      { numRuns: runs(300) },
    ));

  test('survive writing and reading', () =>
    fc.assert(
      fc.asyncProperty(fc.float64Array(), async (values) => {
        expect(await readMatrixMarketVector(writeMatrixMarketVector(values))).toEqual(values);
      }),
      {
        numRuns: runs(100),
        examples: [
          [Float64Array.of(-0, Number.NaN, Infinity, -Infinity, Number.MIN_VALUE, Number.MAX_VALUE)],
          [new Float64Array(3).fill(-0.0000012345678901234567)],
        ],
      },
    ));
});

describe('vectors', () => {
  test.each([
    [file('array real general', '1 3|1|0|2'), [1, 0, 2]],
    [general('3 1 2|3 1 2|1 1 1'), [1, 0, 2]],
    [general('1 3 2|1 3 2|1 1 1'), [1, 0, 2]],
    [file('array real symmetric', '1 1|5'), [5]],
  ])('reads %j', async (text, values) => {
    expect(await readMatrixMarketVector(text)).toEqual(Float64Array.from(values));
  });

  test('tells onNote of repeated coordinates', async () => {
    const notes = [];
    const vector = await readMatrixMarketVector(general('1 1 2|1 1 2|1 1 3'), {
      onNote: (note) => notes.push(note),
    });
    expect([vector[0], notes]).toEqual([5, [expect.stringMatching('more than once')]]);
  });

  test('refuses a matrix', async () => {
    expect(await rejection(readMatrixMarketVector(CLEAN))).toMatch(
      "line 3: the size is 3 × 3, but a vector's",
    );
  });

  test('writes a column, of numbers only', () => {
    expect(Buffer.from(writeMatrixMarketVector([0.1, -2])).toString()).toBe(
      file('array real general', '2 1|0.1|-2'),
    );
    expect(failure(() => writeMatrixMarketVector([1, 2n]))).toMatch('values[1] is 2');
  });
});

describe.skipIf(!hasData).each(['matrix-market', 'matrices'])('the public files in %s', (folder) => {
  const REFUSALS = {
    'complex-hermitian.mtx': 'complex values are not supported',
    'truncated.mtx': 'the size line promises 12 entries, but the file holds 2',
    'index-out-of-range.mtx': 'line 5: row 5000 is outside the 7 × 7 matrix',
    'index-zero.mtx': 'line 5: row 0, but indices start at 1',
  };

  test('give their expected results', async () => {
    const answers = JSON.parse(readFileSync(join(dataFolder, folder, 'expected.json'), 'utf8'));
    for (const [name, expected] of Object.entries(answers)) {
      const read = readMatrixMarket(createReadStream(join(dataFolder, folder, name)));
      if (expected.refuse) {
        expect(await rejection(read), name).toMatch(REFUSALS[name]);
        continue;
      }
      const matrix = await read;
      const entries = [...entriesOf(matrix)];
      const { shape = [expected.n, expected.n], nnz, entriesInFile, storedAfterMirroring, dense } = expected;
      expect([matrix.rowCount, matrix.columnCount], name).toEqual(shape);
      expect(matrix.values.filter((value) => value !== 0).length, name).toBe(nnz);
      if (entriesInFile !== undefined) expect(matrix.entryCount, name).toBe(entriesInFile);
      if (storedAfterMirroring) expect(entries.length, name).toBe(storedAfterMirroring);
      if (dense) expect(denseOf(matrix), name).toEqual(dense);
      for (const [key, weight] of Object.entries({
        sum: () => 1,
        weightedSum: (i, j) => i + 1 + 1000 * (j + 1),
      })) {
        if (!(key in expected)) continue;
        const terms = entries.map(([i, j, value]) => value * weight(i, j));
        // Each of the two sums is within n u Σ|term| of the truth.
        const bound =
          terms.length * Number.EPSILON * terms.reduce((total, term) => total + Math.abs(term), 0);
        const error = terms.reduce((total, term) => total + term, 0) - expected[key];
        expect(Math.abs(error), name).toBeLessThanOrEqual(bound);
      }
    }
  });
});
