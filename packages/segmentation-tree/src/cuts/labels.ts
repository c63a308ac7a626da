// From borders to labels. The rounds before the first border's are whole, so only their segments need joining.
import type { Cut } from '../types.js';
import { endsBefore, type Source, startOf } from './source.js';

export function cutAt(source: Source, borders: Uint32Array): Cut {
  const { host, vertexCount, levels, edges } = source;
  const { loops } = host;
  const first = loops.leastOf(borders.length, borders, edges.length);
  const whole = levels.filter((_, round) => startOf(source, round + 1) <= first);
  const start = startOf(source, whole.length);
  const isBorder = host.words(edges.length - start).fill(0);
  loops.mark(borders.length, borders, start, isBorder);
  const [from, to] = endsBefore(source, whole.length, start, edges.length);
  let labels = host.words(vertexCount - start);
  const count = loops.labelRegions(labels.length, isBorder.length, from, to, isBorder, labels);
  for (const { parents } of whole.toReversed()) {
    const finer = host.words(parents.length);
    host.split('inherit', parents.length, (at, length) => [
      length,
      parents.subarray(at),
      labels,
      finer.subarray(at),
    ]);
    labels = finer;
  }
  // Segments are not in the order of their first vertices.
  if (whole.length > 0) loops.renumber(vertexCount, labels, host.words(count).fill(0));
  return { labels: host.release(labels), count };
}
