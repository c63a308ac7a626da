// Gives every other segment its root's number and every vertex its new segment, and clears the next round's choices.
// The roots' own parents are only read here.
// Imports common, grid.
// Needs CHOOSER_MARK, ROOT_MARK, WEIGHT_WORDS, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> round: Round;
@group(0) @binding(2) var<storage> next: Round;
@group(0) @binding(3) var<storage> roots: array<u32>;
@group(0) @binding(4) var<storage, read_write> parents: array<u32>;
@group(0) @binding(5) var<storage, read_write> labels: array<u32>;
@group(0) @binding(6) var<storage, read_write> lightest: array<array<u32, WEIGHT_WORDS>>;
@group(0) @binding(7) var<storage, read_write> choices: array<vec2u>;
@group(0) @binding(8) var<storage, read_write> nextList: List;

fn parentOf(segment: u32) -> u32 {
  if (segment == NONE || roots[segment] == NONE) {
    return NONE;
  }
  return parents[round.parentsAt + roots[segment]] & ~ROOT_MARK;
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  let first = firstOf(grid, rank);
  if (first == 0u) {
    nextList.length = 0u;
  }
  for (var segment = first; segment < round.count; segment += strideOf(grid)) {
    if (roots[segment] != segment) {
      let at = round.parentsAt + segment;
      parents[at] = parentOf(segment) | select(CHOOSER_MARK, parents[at], packsEdges(round));
    }
  }
  if (next.count == 0u) {
    return;
  }
  for (var vertex = first; vertex < parameters.vertexCount; vertex += strideOf(grid)) {
    labels[vertex] = parentOf(select(labels[vertex], vertex, round.index == 0u));
  }
  for (var segment = first; segment < next.count; segment += strideOf(grid)) {
    choices[segment] = vec2u(NONE);
    lightest[segment][0] = NONE;
    lightest[segment][WEIGHT_WORDS - 1u] = NONE;
  }
}
