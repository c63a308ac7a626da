// Each segment takes the least (weight, neighbour, edge). Atomics have one word, so a dispatch settles one word of
// that, among the edges that match the earlier ones. A load first spares most losers their atomic.
// Imports common, grid.
// Needs endsOf, WEIGHT_WORDS, weightOf, WORKGROUP_SIZE.

@group(0) @binding(1) var<storage> round: Round;
@group(0) @binding(2) var<storage> list: List;
@group(0) @binding(3) var<storage> labels: array<u32>;
@group(0) @binding(4) var<storage, read_write> lightest: array<array<atomic<u32>, WEIGHT_WORDS>>;
@group(0) @binding(5) var<storage, read_write> choices: array<array<atomic<u32>, 2>>;

fn offer(segment: u32, weight: vec2u, choice: vec2u) {
  for (var word = 0u; word < WEIGHT_WORDS; word++) {
    let best = atomicLoad(&lightest[segment][word]);
    if (word == parameters.word && weight[word] < best) {
      atomicMin(&lightest[segment][word], weight[word]);
    }
    if (word == parameters.word || weight[word] != best) {
      return;
    }
  }
  let word = parameters.word - WEIGHT_WORDS;
  if ((word == 0u || atomicLoad(&choices[segment][0]) == choice.x) && choice[word] < atomicLoad(&choices[segment][word])) {
    atomicMin(&choices[segment][word], choice[word]);
  }
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn main(@builtin(local_invocation_index) rank: u32, grid: Grid) {
  for (var i = firstOf(grid, rank); i < list.length; i += strideOf(grid)) {
    var edge = i;
    if (round.index > 0u) {
      edge = list.edges[i];
    }
    let ends = endsOf(edge);
    let segments = select(ends, vec2u(labels[ends.x], labels[ends.y]), round.index > 0u);
    if (segments.x != segments.y) {
      let weight = weightOf(edge, ends);
      offer(segments.x, weight, vec2u(segments.y, edge));
      offer(segments.y, weight, vec2u(segments.x, edge));
    }
  }
}
