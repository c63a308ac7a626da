// What every kernel shares. Each strides over its work with the same grid, and finds the amount in a Round.
// Imports grid.
// Needs MAX_ROUNDS, TILE, WORKGROUP_SIZE.

const NONE = 0xffffffffu;

struct Parameters {
  vertexCount: u32,
  edgeCount: u32,
  // Of image.wgsl. `stepExponent` is the exponent field of an f32 whose last place is one step.
  width: u32,
  stepExponent: u32,
  // 0 for a graph.
  directions: u32,
  // Of choose.wgsl.
  word: u32,
}

// A round reads one of these and writes the other, so no kernel changes what its own workgroups read.
struct Round {
  index: u32,
  // The segments that may still have a neighbour: 0 once the tree is whole.
  count: u32,
  // Where its parents and its edges of the forest go.
  parentsAt: u32,
  chosenAt: u32,
}

// The edges between different segments, in any order. The first round's are not written out.
struct List {
  length: u32,
  edges: array<u32>,
}

struct Summary {
  // 1, which a buffer that was never written lacks.
  hasRun: u32,
  levelCount: u32,
  chosenCount: u32,
  // The first edge of a graph with an end out of range or a weight of NaN.
  badEdge: atomic<u32>,
  // The roots of each round.
  counts: array<u32, MAX_ROUNDS>,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;

// In an image's first round, a pixel's edge goes into the top bits of its parent, and not into `chosen`.
fn packsEdges(round: Round) -> bool {
  return round.index == 0u && parameters.directions > 0u;
}

fn firstOf(grid: Grid, rank: u32) -> u32 {
  
  return grid.group.x * WORKGROUP_SIZE + rank;
}

fn strideOf(grid: Grid) -> u32 {
  return grid.groups.x * WORKGROUP_SIZE;
}

// Where order matters, a workgroup has one run of whole tiles instead: from x to y.
fn runOf(grid: Grid, count: u32) -> vec2u {
  let length = (count / (grid.groups.x * TILE) + 1u) * TILE;
  return min(vec2u(grid.group.x, grid.group.x + 1u) * length, vec2u(count));
}
