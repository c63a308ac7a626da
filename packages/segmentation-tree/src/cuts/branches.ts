// What joining the forest's edges from the lightest up would do, read from the rounds with no sorting.
//
// A segment chose its lightest edge, and so did its neighbour. When that edge's turn comes, the path to it from the
// segment's root is therefore joined, and so is the path onward. The edge's branch is the region of its segment's root
// at that time. It adds this to the branch of a later edge, its target: the choice of the first enclosing segment that
// chose nothing lighter. Each component has a last target, numbered after the edges.
import { endsBefore, type Source, startOf } from './source.js';

/** Their weights and targets stay in cache. */
const CLIMBING_EDGES = 1024;

export interface Branches extends Source {
  targets: Uint32Array;
  /** The vertices in each branch. */
  sizes: Uint32Array;
  /** Earlier edges may be wrong among themselves. Three edges in four are the first round's, and few cuts need them. */
  settledFrom: number;
  /** No earlier edge has a larger branch. */
  largest: number;
}

/** For each segment before the round, the edge that it chose. `outer` has the same for those after it. */
function choicesOf(source: Source, round: number, outer: Uint32Array): Uint32Array {
  const { parents } = source.levels[round];
  const choices = source.host.words(parents.length);
  source.host.loops.listChoices(parents.length, parents, startOf(source, round), outer, choices);
  return choices;
}

function settle(branches: Branches, round: number, ends: Uint32Array[], choices: Uint32Array): void {
  const { host, weights, targets, sizes } = branches;
  const [start, end] = [startOf(branches, round), startOf(branches, round + 1)];
  host.loops.settleTies(start, end, ends[0], ends[1], choices, weights, targets, sizes);
  branches.settledFrom = start;
}

export function settleFirstRound(branches: Branches): void {
  const { host, levels, from, to, settledFrom } = branches;
  if (settledFrom === 0) return;
  host.briefly(() => {
    // To a tie, any later round's edge is as good as another.
    const outer = host.words(levels[0].count).fill(settledFrom);
    settle(branches, 0, [from, to], choicesOf(branches, 0, outer));
  });
}

/** The forest must have an edge. */
export function branchesOf(source: Source): Branches {
  const { host, job, vertexCount, levels, edges, weights } = source;
  const targets = host.words(vertexCount);
  const sizes = host.words(vertexCount).fill(1);
  // A pixel's branch is itself and some earlier neighbours, other than the one that it chose.
  const largest = job.kind === 'image' ? job.directions : vertexCount;
  const branches = { ...source, targets, sizes, settledFrom: edges.length, largest };
  host.briefly(() => {
    for (let last = edges.length; last < vertexCount; last++) targets[last] = last;
    const laterRounds: [round: number, ends: Uint32Array[], choices: Uint32Array][] = [];
    let outer: Uint32Array = targets.subarray(edges.length);
    for (let round = levels.length - 1; round >= 0; round--) {
      const [start, end] = [startOf(source, round), startOf(source, round + 1)];
      const ends = endsBefore(source, round, start, end);
      const { parents } = levels[round];
      host.split('findEnclosing', end - start, (at, count) => [
        count,
        ends[0].subarray(at),
        parents,
        outer,
        targets.subarray(start + at),
      ]);
      host.split('findTargets', end - start, (at, count) => [
        start + at,
        start + at + count,
        weights,
        targets,
        CLIMBING_EDGES,
        host.words(CLIMBING_EDGES),
      ]);
      if (round === 0) break;
      outer = choicesOf(source, round, outer);
      laterRounds.push([round, ends, outer]);
    }
    host.loops.addBranches(edges.length, targets, sizes);
    for (const later of laterRounds) settle(branches, ...later);
  });
  return branches;
}
