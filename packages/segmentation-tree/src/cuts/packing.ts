import type { Host } from '../host.js';
import type { Forest } from '../types.js';

/**
 * The edges whose removal leaves the most regions of at least `minSize`, given that `fixed` are among them; ascending.
 * From the leaves inward, a part is cut off as soon as it is large enough; what is then left over at a root goes
 * back to one of its neighbours.
 */
export function mostBorders(
  host: Host,
  { vertexCount, from, to }: Forest,
  minSize: number,
  fixed: Uint32Array,
): Uint32Array {
  const borders = host.words(from.length);
  return host.briefly(() => {
    const [isBorder, degrees, lastEdges, nearBorders, sizes] = [0, 0, 0, 0, 1].map((first) =>
      host.words(vertexCount).fill(first),
    );
    host.loops.mark(fixed.length, fixed, 0, isBorder);
    host.loops.countEdges(from.length, from, to, isBorder, degrees, lastEdges);
    host.loops.peelLeaves(vertexCount, from, to, minSize, degrees, lastEdges, sizes, nearBorders, isBorder);
    return borders.subarray(0, host.loops.listMarked(from.length, isBorder, borders));
  });
}
