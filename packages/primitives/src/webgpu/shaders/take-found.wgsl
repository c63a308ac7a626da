// Writes the count, and then the element that each search found.
// Imports searches.
// Needs elementOf, fromWords, toWords.

struct Parameters {
  length: u32,
  count: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> searches: array<Search>;
@group(0) @binding(2) var<storage, read_write> result: array<vec2u>;

fn visit(number: u32) {
  result[number + 1u] = toWords(elementOf(fromWords(searches[number].prefix)));
  if (number == 0u) {
    result[0] = vec2u(parameters.count, 0u);
  }
}
