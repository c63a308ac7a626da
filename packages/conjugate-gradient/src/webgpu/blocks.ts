import type { Host } from '../host.js';
import type { Stored } from '../storage.js';
import type { Tuning } from './tuning.js';

/** The `structure` of shaders/matrix-rows.wgsl. The longest rows come first, so that they do not finish last. */
export function sortIntoBlocks(
  host: Host,
  { rowCount, starts }: Stored,
  { workgroupSize, entriesPerSharer }: Tuning,
): { structure: Uint32Array; blockCount: number } {
  const maxBits = Math.log2(workgroupSize);
  const [sizes, next] = [host.words(maxBits + 1), host.words(maxBits + 1)];
  host.loops.countBySharers(rowCount, starts, entriesPerSharer, maxBits, sizes);

  const headers: number[] = [];
  for (let bits = maxBits, start = 0; bits >= 0; start += sizes[bits--]) {
    next[bits] = rowCount + 1 + start;
    const end = start + sizes[bits];
    for (let first = start; first < end; first += workgroupSize >> bits) headers.push(first, end, bits);
  }
  const structure = host.room.words(2 * rowCount + 1 + headers.length);
  host.copy(structure, starts);
  host.loops.listBySharers(rowCount, starts, entriesPerSharer, maxBits, next, structure);
  structure.set(headers, 2 * rowCount + 1);
  return { structure, blockCount: headers.length / 3 };
}

/** The `pieces` of shaders/matrix-pieces.wgsl, ascending. */
export function listPieces({ rowCount, starts }: Stored, { pieceLength }: Tuning): Uint32Array {
  const pieces: number[] = [];
  for (let piece = 0, row = 0; (piece + 1) * pieceLength <= starts[rowCount]; piece++) {
    while (starts[row + 1] <= piece * pieceLength) row++;
    if (starts[row + 1] >= (piece + 1) * pieceLength) pieces.push(piece);
  }
  return Uint32Array.from(pieces);
}
