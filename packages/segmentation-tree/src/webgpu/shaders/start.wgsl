// Sets up the first round, whose list is every edge.
// Imports common.

@group(0) @binding(1) var<storage, read_write> round: Round;
@group(0) @binding(2) var<storage, read_write> summary: Summary;
@group(0) @binding(3) var<storage, read_write> list: List;

@compute @workgroup_size(1)
fn main() {
  round = Round(0u, parameters.vertexCount, 0u, 0u);
  list.length = parameters.edgeCount;
  summary.hasRun = 1u;
  summary.levelCount = 0u;
  summary.chosenCount = 0u;
  atomicStore(&summary.badEdge, NONE);
}
