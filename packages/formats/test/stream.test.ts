import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  checkTableLimit,
  readColumnChunks,
  readNpyChunks,
  readNpyHeader,
  readTable,
  transposeNpy,
  writeNpy,
  writeNpyHeader,
} from '../dist/index.js';
import { failure, rejection } from './errors.js';
import { inChunks, joined } from './mutations.js';

describe('.npy', () => {
  test('comes in chunks of the length asked for, after its header', async () => {
    const seen = [];
    const bytes = writeNpy(Int16Array.of(1, -2, 3, 4, 5), { byteOrder: 'big' });
    const options = { chunkLength: 2, onHeader: ({ count, dtype }) => seen.push(`${count} ${dtype}`) };
    for await (const chunk of readNpyChunks(inChunks(bytes, 3), options)) seen.push(chunk.join());
    expect(seen).toEqual(['5 int16', '1,-2', '3,4', '5']);
  });

  test('a header may claim over 2^32 elements, and keeps its length', () => {
    const header = writeNpyHeader('uint8', 2 ** 40);
    expect(readNpyHeader(header, header.length + 2 ** 40)).toMatchObject({
      count: 2 ** 40,
      dataOffset: writeNpyHeader('uint8', 0).length,
    });
    expect(failure(() => readNpyHeader(writeNpyHeader('float64', 2 ** 52)))).toMatch(
      /^limit-exceeded: .*2\^53/,
    );
  });

  test('is transposed in boxes of any size, each byte once', () => {
    const shapes = fc.array(fc.integer({ min: 1, max: 7 }), { maxLength: 4 });
    fc.assert(
      fc.property(shapes, fc.integer({ min: 1, max: 100 }), (shape, boxLength) => {
        const values = Uint16Array.from(
          { length: shape.reduce((count, side) => count * side, 1) },
          (_, i) => i,
        );
        const stored = writeNpy(values, { shape, fortranOrder: true }).subarray(-values.byteLength);
        const turned = new Uint8Array(stored.length);
        let written = 0;
        const access = {
          read: (target, offset) => target.set(stored.subarray(offset, offset + target.length)),
          write(bytes, offset) {
            expect(bytes.length).toBeLessThanOrEqual(2 * boxLength);
            turned.set(bytes, offset);
            written += bytes.length;
          },
        };
        expect([...transposeNpy({ shape, itemBytes: 2 }, access, boxLength)].at(-1)).toBe(values.length);
        expect([new Uint16Array(turned.buffer).join(), written]).toEqual([values.join(), stored.length]);
      }),
    );
  });
});

describe('below its top, a table in chunks is read as a whole one is', () => {
  const top = `name,value\n${'n,1\n'.repeat(1100)}`;

  async function inPieces(bytes, options) {
    const notes = [];
    const values = await joined(
      readColumnChunks(inChunks(bytes, 7), {
        ...options,
        pieceLength: 1,
        onNote: (line) => notes.push(line),
      }),
    );
    return { values: values.join(), notes: notes.sort() };
  }

  test.each([
    ['comments, holes and missing values', `${top}${'# a "\n\n#b\nn,\n,\n'.repeat(20)}n,2\n\n\n# end`],
    ['quoted line breaks', `${top}${'"a\n5,6\n""b""",2\n "c\n7,8\n" , 3\n'.repeat(9)}`],
    ['CRCRLF and Ctrl-Z', `${top.replaceAll('\n', '\r\r\n')}\nn,2\x1a`],
    ['UTF-16', Buffer.from(`\ufeff${top}é,2`, 'utf16le')],
    ['a late decimal comma', `${top.replaceAll(',', ';')}n;2,5\nn;1,250\n`],
    ['a sep line', `sep=:\n${top.replaceAll(',', ':')}`],
    ['ids that start with #', top.replaceAll('n,', '#7,')],
    ['a column that is first filled late', `${'n,1,\n'.repeat(1100)}n,2,word\nn,3,\n`],
    ['a last row that equals the sum', `${top}n,1100\n${'# end\n'.repeat(9)}`],
    ["R's row names", `"k" "v"\n${Array.from({ length: 1100 }, (_, i) => `"${i}" "n" ${i % 7}\n`).join('')}`],
    ['late money', `${top}n,($2.50)\n`],
    ['a list on one line', '1,'.repeat(900)],
  ])('%s', async (_, file) => {
    const table = readTable(file);
    const values = table.column(undefined, { missing: 'nan' }).join();
    expect(await inPieces(Buffer.from(file), { missing: 'nan' })).toEqual({
      values,
      notes: table.notes.sort(),
    });
  });

  test.each([
    ['a bad cell', `${top}n,1O\n`],
    ['a ragged row', `${top}n,1,2\n`],
    ['an open quote', `${top}"n,1\nn,2\n`],
    ['an open quote in the header', `"${top}`],
    ['an open quote in the first row', top.replace('n,', '"n,')],
    ['an open quote in the second row', top.replace('1\nn,1', '1\nn,"1')],
    ['an open quote below a title', `Sales\n\n${top.replace('n,', '"n,')}`],
    ['an open quote in one column', `value\n"${'1\n'.repeat(1100)}`],
    ['a control character', `${top}n,\x01\n`],
    ['a second numeric column', `${top}5,1\n`],
    ['a row that may be a comment', `${top}#5,1\n`],
    ['two decimal marks', `${top}n,1.5\n${'n,1\n'.repeat(9)}n,"1,5"\n`],
    ['a second currency', `${top.replace('n,1', 'n,$1')}n,£1\n`],
    ['a totals row', `${top}Total,7\n${'\n'.repeat(30)}`],
    ['a totals row with no label', `${top},1100\n`],
    ['a total that leads', top.replace('\n', '\nTotal,1100\n')],
  ])('%s is the same error', async (_, file) => {
    expect(await rejection(inPieces(Buffer.from(file)))).toBe(failure(() => readTable(file).column()));
  });
});

test('a quote that stays open for more than is held is named by its line', async () => {
  const rows = Buffer.from(`${'n'.repeat(1021)},1\n`.repeat(1024));
  const source = [Buffer.from('name,value\n"'), ...Array(65).fill(rows)];
  expect(await rejection(joined(readColumnChunks(source)))).toMatch(/line 2: .*quote that is never closed/);
});

test('a table too long for a string is refused by its size', () => {
  expect(failure(() => checkTableLimit(2 ** 29))).toMatch(/^limit-exceeded: .*at most 536870888/);
});
