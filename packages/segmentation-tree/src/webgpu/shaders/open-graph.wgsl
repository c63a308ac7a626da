// Checks a graph's edges, and clears its first choices.
// Imports common, graph, grid.
// Needs WEIGHT_WORDS, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage, read_write> choices: array<vec2u>;
@group(0) @binding(2) var<storage, read_write> lightest: array<array<u32, WEIGHT_WORDS>>;
@group(0) @binding(3) var<storage, read_write> summary: Summary;

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var vertex = firstOf(grid, rank); vertex < parameters.vertexCount; vertex += strideOf(grid)) {
    choices[vertex] = vec2u(NONE);
    lightest[vertex][0] = NONE;
    lightest[vertex][WEIGHT_WORDS - 1u] = NONE;
  }
  for (var edge = firstOf(grid, rank); edge < parameters.edgeCount; edge += strideOf(grid)) {
    if (any(endsOf(edge) >= vec2u(parameters.vertexCount)) || isNaN(edge)) {
      atomicMin(&summary.badEdge, edge);
    }
  }
}
