// Borůvka's algorithm, with the CUDA sample's rules for ties and numbers. `yield` is where a caller may abort.
import { type Pausable, stretches } from '@trefoil/core/internal';
import { edgesOf } from '../edges.js';
import { PLAIN_HOST } from '../host.js';
import type { Job } from '../job.js';
import { CHOOSER_MARK, type Level, PARENT_MASK } from '../levels.js';
import { treeOf } from '../tree.js';
import type { SegmentationTree } from '../types.js';

interface Choices {
  /** The segment that each one joins: itself, if it has no neighbour. */
  successors: Uint32Array;
  edges: Uint32Array;
}

/** Each segment takes the least weight, then the least neighbour, then the least edge. */
function* choose(job: Job, labels: Uint32Array, count: number): Pausable<Choices> {
  const { from, to, key } = edgesOf(job);
  const successors = new Uint32Array(count).map((_, segment) => segment);
  const edges = new Uint32Array(count);
  const lightest = new Float64Array(count);
  const offer = (segment: number, neighbour: number, weight: number, edge: number): void => {
    const isFirst = successors[segment] === segment;
    const winsTie = weight === lightest[segment] && neighbour < successors[segment];
    if (!(isFirst || weight < lightest[segment] || winsTie)) return;
    lightest[segment] = weight;
    successors[segment] = neighbour;
    edges[segment] = edge;
  };
  for (const [start, end] of stretches(job.edgeCount)) {
    for (let edge = start; edge < end; edge++) {
      const a = labels[from(edge)];
      const b = labels[to(edge)];
      if (a === b) continue;
      const weight = key(edge);
      offer(a, b, weight, edge);
      offer(b, a, weight, edge);
    }
    yield;
  }
  return { successors, edges };
}

/** Numbers the roots in their order, and gives every other segment the number of the root that it leads to. */
function merge(successors: Uint32Array): Level {
  const NONE = 2 ** 32 - 1;
  let count = 0;
  const parents = successors.map((successor, segment) => (successor === segment ? count++ : NONE));
  for (let segment = 0; segment < parents.length; segment++) {
    let numbered = segment;
    while (parents[numbered] === NONE) numbered = successors[numbered];
    for (let own = segment; own !== numbered; own = successors[own])
      parents[own] = parents[numbered] | CHOOSER_MARK;
  }
  return { parents, count };
}

export function* runReference(job: Job): Pausable<SegmentationTree> {
  const labels = new Uint32Array(job.vertexCount).map((_, vertex) => vertex);
  const levels: Level[] = [];
  const chosen = new Uint32Array(job.vertexCount);
  let chosenCount = 0;
  for (let count = job.vertexCount; count > 1; ) {
    const { successors, edges } = yield* choose(job, labels, count);
    // The only cycles are pairs, whose smaller member becomes the root.
    for (let segment = 0; segment < count; segment++) {
      if (successors[successors[segment]] === segment && segment < successors[segment])
        successors[segment] = segment;
      if (successors[segment] !== segment) chosen[chosenCount++] = edges[segment];
    }
    yield;
    const level = merge(successors);
    yield;
    if (level.count === count) break;
    levels.push(level);
    for (let vertex = 0; vertex < labels.length; vertex++)
      labels[vertex] = level.parents[labels[vertex]] & PARENT_MASK;
    count = level.count;
  }
  return treeOf(job, { levels, chosen: () => chosen.slice(0, chosenCount) }, () => PLAIN_HOST);
}
