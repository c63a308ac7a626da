import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { createCutter } from './cuts/index.js';
import { edgesOf } from './edges.js';
import { type Job, MAX_VERTICES } from './job.js';
import type { Forest, SegmentationTree } from './types.js';

const PARENT_MASK = MAX_VERTICES - 1;

export interface Level {
  /** For each segment before the round, its segment after it. A backend may use the bits above PARENT_MASK. */
  parents: Uint32Array;
  count: number;
}

/** What a backend finds. */
export interface Rounds {
  /** The first round's comes first. */
  levels: Level[];
  /** The edge that each segment but the roots chose: round by round, in the segments' order. */
  chosen(): Forest['edges'];
}

function forestOf(job: Job, edges: Forest['edges']): Forest {
  const { from, to, weight } = edgesOf(job);
  const weights = new Float64Array(edges.length);
  for (let i = 0; i < edges.length; i++) weights[i] = weight(edges[i]);
  return { vertexCount: job.vertexCount, from: edges.map(from), to: edges.map(to), weights, edges };
}

/** By halves, which keeps the rounding errors of millions of terms small. */
function sumOf(terms: Float64Array): number {
  if (terms.length <= 256) return terms.reduce((sum, term) => sum + term, 0);
  return sumOf(terms.subarray(0, terms.length >> 1)) + sumOf(terms.subarray(terms.length >> 1));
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
  // The caller may change the forest that it is shown, so cuts have their own.
  let shown: Forest | undefined;
  let own: Forest | undefined;
  const ownForest = (): Forest => {
    own ??= forestOf(job, chosen());
    return own;
  };
  let cut: SegmentationTree['cut'] | undefined;
  const tree: SegmentationTree = {
    vertexCount: job.vertexCount,
    segmentCounts: levels.map(({ count }) => count).reverse(),
    get forest() {
      shown ??= forestOf(job, chosen().slice());
      return shown;
    },
    get forestWeight() {
      return sumOf(ownForest().weights);
    },
    parents: (level) => levels[roundOf(level)].parents.map((word) => word & PARENT_MASK),
    labels(level) {
      let labels = tree.parents(level);
      // From coarse to fine, so that only the last step visits every vertex.
      for (const { parents } of levels.slice(0, roundOf(level)).reverse()) {
        const finer = new Uint32Array(parents.length);
        for (let i = 0; i < parents.length; i++) finer[i] = labels[parents[i] & PARENT_MASK];
        labels = finer;
      }
      return labels;
    },
    cut(options) {
      cut ??= createCutter(ownForest());
      return cut(options);
    },
  };
  return tree;
}
