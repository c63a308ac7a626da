import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { createCutter } from './cuts/index.js';
import { edgesOf } from './edges.js';
import type { Job } from './job.js';
import type { Forest, SegmentationTree } from './types.js';

export interface Level {
  /** For each segment before the round, its segment after it. */
  parents: Uint32Array;
  count: number;
}

/** What a backend finds. */
export interface Rounds {
  /** The first round's comes first. */
  levels: Level[];
  /** The edge that each segment but the roots chose: round by round, in the segments' order. */
  chosen: Uint32Array;
}

function forestOf(job: Job, edges: Uint32Array): Forest {
  const { from, to, weight } = edgesOf(job);
  const weights = new Float64Array(edges.length);
  for (let i = 0; i < edges.length; i++) weights[i] = weight(edges[i]);
  return { vertexCount: job.vertexCount, from: edges.map(from), to: edges.map(to), weights, edges };
}

/** The tree keeps the job, to look up the forest's ends and weights when they are first asked for. */
export function treeOf(job: Job, { levels, chosen }: Rounds): SegmentationTree {
  const roundOf = (level: number): number => {
    if (levels.length === 0)
      throw invalidArgument(
        'level',
        level,
        'one that the tree has, and with no edge to join along it has none',
      );
    return levels.length - 1 - checkInteger('level', level, 0, levels.length - 1);
  };
  let forest: Forest | undefined;
  let cut: SegmentationTree['cut'] | undefined;
  const tree: SegmentationTree = {
    vertexCount: job.vertexCount,
    segmentCounts: levels.map(({ count }) => count).reverse(),
    get forest() {
      forest ??= forestOf(job, chosen);
      return forest;
    },
    get forestWeight() {
      return tree.forest.weights.reduce((sum, weight) => sum + weight, 0);
    },
    parents: (level) => levels[roundOf(level)].parents.slice(),
    labels(level) {
      let labels = tree.parents(level);
      // From coarse to fine, so that only the last step visits every vertex.
      for (const { parents } of levels.slice(0, roundOf(level)).reverse()) {
        const finer = new Uint32Array(parents.length);
        for (let i = 0; i < parents.length; i++) finer[i] = labels[parents[i]];
        labels = finer;
      }
      return labels;
    },
    cut(options) {
      cut ??= createCutter(tree.forest);
      return cut(options);
    },
  };
  return tree;
}
