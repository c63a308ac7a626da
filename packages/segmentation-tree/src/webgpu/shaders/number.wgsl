// Numbers the roots in their order, adds the other segments' edges to the forest, and sets up the next round.
// Imports common, grid, pairs, workgroup-scan.
// The scan of a tile is that of @trefoil/primitives. The step before has left the totals of the runs.
// Needs EDGE_SHIFT, Invocation, joinWorkgroup, ROOT_MARK, scanTile, TILE, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> round: Round;
@group(0) @binding(2) var<storage> tallies: array<Value>;
@group(0) @binding(3) var<storage> roots: array<u32>;
@group(0) @binding(4) var<storage> choices: array<vec2u>;
@group(0) @binding(5) var<storage, read_write> parents: array<u32>;
@group(0) @binding(6) var<storage, read_write> chosen: array<u32>;
@group(0) @binding(7) var<storage, read_write> next: Round;
@group(0) @binding(8) var<storage, read_write> summary: Summary;

fn endRound(total: Value) {
  let chosenCount = round.chosenAt + select(total.y, 0u, packsEdges(round));
  next = Round(round.index + 1u, select(0u, total.x, total.x > 1u), round.parentsAt + round.count, chosenCount);
  if (total.x > 0u) {
    summary.levelCount = round.index + 1u;
    summary.chosenCount = chosenCount;
    summary.counts[round.index] = total.x;
  }
}

// From 1: the pixel's own edges, then those of its earlier neighbours.
fn codeOf(pixel: u32, edge: u32) -> u32 {
  let directions = parameters.directions;
  return 1u + edge % directions + select(directions, 0u, edge / directions == pixel);
}

fn valueAt(segment: u32) -> Value {
  return tally(segment, roots[segment]);
}

fn emit(segment: u32, place: Value, kind: Value) {
  if (kind.x == 1u) {
    parents[round.parentsAt + segment] = place.x | ROOT_MARK;
  } else if (packsEdges(round)) {
    parents[segment] = codeOf(segment, choices[segment].y) << EDGE_SHIFT;
  } else if (kind.y == 1u) {
    chosen[round.chosenAt + place.y] = choices[segment].y;
  }
}

var<private> before: Value;

fn startOf(rank: u32, total: Value) -> Value {
  return before;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(invocation: Invocation, grid: Grid) {
  let rank = joinWorkgroup(invocation);
  let run = runOf(grid, round.count);
  if (run.x == run.y) {
    if (grid.group.x == 0u && rank == 0u) {
      endRound(IDENTITY);
    }
    return;
  }
  var earlier = IDENTITY;
  for (var group = rank; group < grid.group.x; group += WORKGROUP_SIZE) {
    earlier += tallies[group];
  }
  before = workgroupScan(rank, earlier).total;

  for (var tile = run.x; tile < run.y; tile += TILE) {
    before = scanTile(rank, tile, run.y);
  }
  if (run.y == round.count && rank == 0u) {
    endRound(before);
  }
}
