import { createReadStream, createWriteStream } from 'node:fs';
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { createRand, findEntry, type SortedCsrMatrix } from '@trefoil/core';
import { readMatrixMarket } from '@trefoil/formats';
import type { Failure } from '@trefoil/oracle';
import { type Row, type Suite, timeContenders } from './measurement.js';

/** A grid of this side cubed makes a file of just over 100 MB. */
const SIDE = 89;
const ROW_COUNT = SIDE ** 3;
const TARGET_MS = 3000;
/** A sample takes seconds. */
const MAX_SAMPLES = 7;

type Entry = [row: number, column: number, value: number];

/** A 7-point stencil with random weights: its lower triangle by columns, as SuiteSparse lists one. */
function* entries(): Generator<Entry> {
  const rand = createRand();
  const weight = (): number => (rand() + rand() / 2 ** 31) / 2 ** 31;
  for (let column = 0; column < ROW_COUNT; column++) {
    yield [column, column, 6 + weight()];
    for (const stride of [1, SIDE, SIDE ** 2]) {
      if (Math.floor(column / stride) % SIDE < SIDE - 1) yield [column + stride, column, -weight()];
    }
  }
}

const ENTRY_COUNT = ROW_COUNT + 3 * SIDE ** 2 * (SIDE - 1);

function* text(): Generator<string> {
  let block = `%%MatrixMarket matrix coordinate real symmetric\n${ROW_COUNT} ${ROW_COUNT} ${ENTRY_COUNT}\n`;
  for (const [row, column, value] of entries()) {
    block += `${row + 1} ${column + 1} ${value.toExponential(16)}\n`;
    if (block.length < 2 ** 20) continue;
    yield block;
    block = '';
  }
  yield block;
}

function judge(matrix: SortedCsrMatrix): Failure[] {
  const { values } = matrix;
  if (values.length !== 2 * ENTRY_COUNT - ROW_COUNT)
    return [{ message: `${values.length} entries were read` }];
  for (const [row, column, value] of entries()) {
    if (
      values[findEntry(matrix, row, column)] !== value ||
      values[findEntry(matrix, column, row)] !== value
    ) {
      return [{ message: `entry (${row}, ${column}) or its mirror image is not ${value}` }];
    }
  }
  return [];
}

export const matrixMarket: Suite = {
  name: 'matrix-market',
  async run({ samples, progress }): Promise<Row[]> {
    const folder = await mkdtemp(join(tmpdir(), 'trefoil-bench-'));
    try {
      const [plain, gzipped] = [join(folder, 'grid.mtx'), join(folder, 'grid.mtx.gz')];
      await pipeline(text(), createWriteStream(plain));
      await pipeline(createReadStream(plain), createGzip(), createWriteStream(gzipped));
      const [bytes, gzippedBytes] = [(await stat(plain)).size, (await stat(gzipped)).size];

      progress('reading');
      const readers = [plain, gzipped].map((path) => ({
        name: 'formats',
        run: () => readMatrixMarket(createReadStream(path, { highWaterMark: 2 ** 20 })),
        judge,
      }));
      // No warm-up: a program reads its matrix once.
      const [ours, inflated] = await timeContenders(readers, Math.min(samples, MAX_SAMPLES), 0);
      const megabytes = (count: number): string => `${(count / 1e6).toFixed(0)} MB`;
      return [
        {
          job: `read a ${megabytes(bytes)} .mtx`,
          bytes,
          ours,
          targetMs: TARGET_MS,
          notes: `${ENTRY_COUNT} entries of 17 digits`,
        },
        { job: `read the same as a ${megabytes(gzippedBytes)} .mtx.gz`, bytes, ours: inflated },
      ];
    } finally {
      await rm(folder, { recursive: true });
    }
  },
};
