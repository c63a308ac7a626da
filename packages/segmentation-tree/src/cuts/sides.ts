// An edge joins its own branch to what its target has gathered so far: one vertex, and the earlier edges' branches.
// Its side is the smaller of the two, so its branch bounds it.
import type { Branches } from './branches.js';
import { orderBy } from './order.js';

/** Some edges, each with its weight and side at its own place. */
export interface Measured {
  edges: Uint32Array;
  weights: Float64Array;
  sides: Uint32Array;
}

/** The edges must ascend, and be settled. */
export function measure(branches: Branches, edges: Uint32Array): Measured {
  const { host, vertexCount, targets, sizes, settledFrom } = branches;
  const count = edges.length;
  const [weights, sides] = [host.doubles(count), host.words(count)];
  host.loops.gatherDoubles(count, edges, branches.weights, weights);
  host.briefly(() => {
    const [scratch, previous] = [host.words(vertexCount), host.words(count)];
    // An edge that is not settled is nobody's target.
    const latest = host.words(vertexCount).fill(0, settledFrom);
    host.loops.listDoubts(
      count,
      host.store(orderBy(weights)),
      edges,
      targets,
      sizes,
      scratch,
      latest,
      previous,
      sides,
    );
    host.loops.settleDoubts(
      branches.edges.length,
      branches.weights,
      targets,
      sizes,
      edges,
      latest,
      previous,
      sides,
      scratch,
    );
  });
  return { edges, weights, sides };
}
