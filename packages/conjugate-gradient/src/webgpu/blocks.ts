import type { Stored } from '../storage.js';
import type { Tuning } from './tuning.js';

/** The `structure` of shaders/matrix-rows.wgsl. The longest rows come first, so that they do not finish last. */
export function sortIntoBlocks(
  { rowCount, starts }: Stored,
  { workgroupSize, entriesPerSharer }: Tuning,
): { structure: Uint32Array; blockCount: number } {
  const maxBits = Math.log2(workgroupSize);
  const bitsOfRows = new Uint8Array(rowCount);
  const sizes = new Uint32Array(maxBits + 1);
  for (let row = 0; row < rowCount; row++) {
    let bits = 0;
    while (bits < maxBits && starts[row + 1] - starts[row] > entriesPerSharer << bits) bits++;
    bitsOfRows[row] = bits;
    sizes[bits]++;
  }

  const headers: number[] = [];
  const next = new Uint32Array(maxBits + 1);
  for (let bits = maxBits, start = 0; bits >= 0; start += sizes[bits--]) {
    next[bits] = rowCount + 1 + start;
    const end = start + sizes[bits];
    for (let first = start; first < end; first += workgroupSize >> bits) headers.push(first, end, bits);
  }
  const structure = new Uint32Array(2 * rowCount + 1 + headers.length);
  structure.set(starts);
  for (let row = 0; row < rowCount; row++) structure[next[bitsOfRows[row]]++] = row;
  structure.set(headers, 2 * rowCount + 1);
  return { structure, blockCount: headers.length / 3 };
}

/** The `pieces` of shaders/matrix-pieces.wgsl, ascending. */
export function listPieces({ rowCount, starts }: Stored, { pieceLength }: Tuning): Uint32Array {
  const pieces: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    const end = Math.floor(starts[row + 1] / pieceLength);
    for (let piece = Math.ceil(starts[row] / pieceLength); piece < end; piece++) pieces.push(piece);
  }
  return Uint32Array.from(pieces);
}

const SAMPLES = 1000;
/** The f32 in a cache line. */
const LINE_LENGTH = 32;

/** Whether neighbouring rows of slices mostly read from different cache lines. */
export function isScattered({ kind, columns }: Stored): boolean {
  if (kind !== 'slices') return false;
  let far = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const at = Math.floor((sample * (columns.length - 1)) / SAMPLES);
    if (Math.abs(columns[at + 1] - columns[at]) >= LINE_LENGTH) far++;
  }
  return far > SAMPLES / 2;
}
