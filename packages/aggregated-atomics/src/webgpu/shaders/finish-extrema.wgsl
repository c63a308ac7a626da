// Turns each bucket's highest priority back into an element.
// Imports priority.
// Needs Element, fromWords.

struct Parameters {
  length: u32,
  // What an empty bucket holds.
  empty: vec2u,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> lowWords: array<u32>;
@group(0) @binding(2) var<storage> highWords: array<u32>;
@group(0) @binding(3) var<storage, read_write> extrema: array<Element>;

fn visit(bucket: u32) {
  let priority = vec2u(lowWords[bucket], highWords[bucket]);
  // Only an integer can have a high word of 0, and that one is what an empty bucket holds too.
  extrema[bucket] = select(elementWithPriority(priority), fromWords(parameters.empty), priority.y == 0u);
}
