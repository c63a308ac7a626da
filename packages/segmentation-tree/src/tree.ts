import { checkInteger, invalidArgument } from '@trefoil/core/internal';
import { createCutter } from './cuts/index.js';
import { forestOf } from './forest.js';
import { type HostFor, PLAIN_HOST } from './host.js';
import type { Job } from './job.js';
import { inherit, PARENT_MASK, type Rounds } from './levels.js';
import type { Forest, SegmentationTree } from './types.js';

/** By halves, which keeps the rounding errors of millions of terms small. */
function sumOf(terms: Float64Array): number {
  if (terms.length <= 256) return terms.reduce((sum, term) => sum + term, 0);
  return sumOf(terms.subarray(0, terms.length >> 1)) + sumOf(terms.subarray(terms.length >> 1));
}

/** The tree keeps the job, to look up the forest's ends and weights when they are first asked for. */
export function treeOf(job: Job, rounds: Rounds, hostFor: HostFor): SegmentationTree {
  const { levels, chosen } = rounds;
  const roundOf = (level: number): number => {
    if (levels.length === 0)
      throw invalidArgument(
        'level',
        level,
        'one that the tree has, and with no edge to join along it has none',
      );
    return levels.length - 1 - checkInteger('level', level, 0, levels.length - 1);
  };
  // The caller may change the forest that it is shown, so nothing else reads that one.
  let shown: Forest | undefined;
  let weight: number | undefined;
  const tree: SegmentationTree = {
    vertexCount: job.vertexCount,
    segmentCounts: levels.map(({ count }) => count).reverse(),
    get forest() {
      shown ??= forestOf(PLAIN_HOST, job, chosen(PLAIN_HOST, levels).slice());
      return shown;
    },
    get forestWeight() {
      weight ??= sumOf(forestOf(PLAIN_HOST, job, chosen(PLAIN_HOST, levels)).weights);
      return weight;
    },
    parents: (level) => levels[roundOf(level)].parents.map((word) => word & PARENT_MASK),
    // From coarse to fine, so that only the last step visits every vertex.
    labels: (level) => levels.slice(0, roundOf(level)).reduceRight(inherit, tree.parents(level)),
    cut: createCutter(job, rounds, hostFor),
  };
  return tree;
}
