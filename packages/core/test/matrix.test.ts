import { createRand, csrFromTriplets, findEntry } from '@trefoil/core';
import { expect, test } from 'vitest';

function listOf({ rowCount, rowOffsets, columns, values }) {
  const list = [];
  for (let row = 0; row < rowCount; row++) {
    for (let k = rowOffsets[row]; k < rowOffsets[row + 1]; k++) list.push([row, columns[k], values[k]]);
  }
  return list;
}

test('sorts rows, adds duplicates in the order given and keeps zeros', () => {
  const triplets = {
    rowCount: 3,
    rows: [2, 0, 2, 2, 0, 2],
    columns: [1, 2, 1, 0, 0, 1],
    values: [1e30, 5, -1e30, 0, -0, 1],
  };
  expect(csrFromTriplets(triplets)).toEqual({
    rowCount: 3,
    columnCount: 3,
    rowOffsets: Uint32Array.of(0, 2, 2, 4),
    columns: Uint32Array.of(0, 2, 0, 1),
    values: Float64Array.of(-0, 5, 0, 1),
  });
});

test.each([
  [0, 0, 0, false],
  [40, 40, 600, false],
  [40, 40, 600, true],
  [150, 150, 12000, true],
  [2, 300, 2000, false],
  [1, 2 ** 32 - 1, 2000, false],
])('%i × %i with %i entries, symmetric %s, agrees with a map', (rowCount, columnCount, length, symmetric) => {
  const rand = createRand();
  const rows = Array.from({ length }, () => rand() % rowCount);
  const columns = Array.from({ length }, () => (2 * rand() + (rand() & 1)) % columnCount);
  const values = Array.from({ length }, () => 1 / rand());
  const sums = new Map();
  const add = (i, j, value) => sums.set(`${i} ${j}`, [i, j, (sums.get(`${i} ${j}`)?.[2] ?? 0) + value]);
  for (const [k, value] of values.entries()) {
    add(rows[k], columns[k], value);
    if (symmetric && rows[k] !== columns[k]) add(columns[k], rows[k], value);
  }
  const expected = [...sums.values()].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  const matrix = csrFromTriplets({ rowCount, columnCount, rows, columns, values }, { symmetric });
  expect(listOf(matrix).join(' ')).toBe(expected.join(' '));
  expect(expected.filter(([i, j], k) => findEntry(matrix, i, j) !== k)).toEqual([]);
});

test('findEntry gives -1 for an entry that is not stored', () => {
  const matrix = csrFromTriplets({ rowCount: 3, rows: [0, 2], columns: [1, 2], values: [1, 1] });
  expect([findEntry(matrix, 0, 0), findEntry(matrix, 0, 2), findEntry(matrix, 1, 2)]).toEqual([-1, -1, -1]);
});

test.each([
  [{ rows: [0, 2, 5] }, 'rows[1] is 2, but must be a whole number, at least 0 and below 2'],
  [{ rows: [0, 0, 5], columns: [0, -1, 0] }, 'columns[1] is -1'],
  [{ columns: [0, 0, 0.5] }, 'columns[2] is 0.5'],
  [{ rows: [Number.NaN, 0, 0] }, 'rows[0] is NaN'],
  [{ values: [1, '2', 3] }, 'values[1] is "2"'],
  [{ values: [1, 2] }, 'entry 2 is incomplete: rows, columns and values have lengths 3, 3 and 2'],
  [{ rows: undefined }, 'rows is undefined'],
  [{ rowCount: -1 }, 'rowCount is -1'],
  [{ columnCount: 3 }, 'a symmetric matrix is square'],
])('refuses %j', (change, message) => {
  const triplets = { rowCount: 2, rows: [0, 1, 1], columns: [0, 0, 1], values: [1, 2, 3], ...change };
  expect(() => csrFromTriplets(triplets, { symmetric: true })).toThrow(
    expect.objectContaining({ code: 'invalid-argument', message: expect.stringContaining(message) }),
  );
});
