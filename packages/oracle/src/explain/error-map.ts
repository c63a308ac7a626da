import { type Comparison, shareAt } from '../contract/comparison.js';

/** An output's errors as a small picture. A vector is folded into rows. */
export interface ErrorMap {
  title: string;
  width: number;
  height: number;
  /** How many elements a cell covers, across and down. */
  cell: [number, number];
  /** For each cell, row by row: its largest error over the allowed one. Above 1 is wrong. */
  shares: Float32Array<ArrayBuffer>;
}

const MAX_SIDE = 128;
const FOLD = 64;

export function errorMapOf(comparison: Comparison, source: string): ErrorMap {
  const { name, truth, width: ownWidth } = comparison;
  const { length } = truth;
  const across = Math.ceil(ownWidth === undefined ? length / FOLD ** 2 : ownWidth / MAX_SIDE);
  const rowLength = ownWidth ?? Math.min(length, FOLD * across);
  const rowCount = Math.ceil(length / rowLength);
  const down = Math.ceil(rowCount / MAX_SIDE);
  const [width, height] = [Math.ceil(rowLength / across), Math.ceil(rowCount / down)];
  // Cells past a vector's end stay NaN.
  const shares = new Float32Array(width * height).fill(Number.NaN);
  let wrong = 0;
  for (let index = 0; index < length; index++) {
    const cell = Math.floor(index / rowLength / down) * width + Math.floor((index % rowLength) / across);
    const share = shareAt(comparison, index);
    if (!(shares[cell] >= share)) shares[cell] = share;
    if (share > 1) wrong++;
  }
  const shape = ownWidth === undefined ? `in rows of ${rowLength}` : `${rowLength} × ${rowCount}`;
  const title = `${name} of ${source}, ${shape}: ${wrong} of ${length} over the bound`;
  return { title, width, height, cell: [across, down], shares };
}
