// The same result as take-found.wgsl, from a window of the sorted elements.
// Imports quantile-ranks.
// Needs Element, toWords.

struct Parameters {
  length: u32,
  count: u32,
  windowStart: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> sorted: array<Element>;
@group(0) @binding(2) var<storage, read_write> result: array<vec2u>;

fn visit(number: u32) {
  let place = rankOf(number, parameters.count) - parameters.windowStart;
  if (place < arrayLength(&sorted)) {
    result[number + 1u] = toWords(sorted[place]);
  }
  if (number == 0u) {
    result[0] = vec2u(parameters.count, 0u);
  }
}
