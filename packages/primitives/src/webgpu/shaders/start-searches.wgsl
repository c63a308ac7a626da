// Imports searches.
// Needs rankOf, SEARCHES.

struct Parameters {
  length: u32,
  // Of the whole input.
  count: u32,
  k: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> searches: array<Search, SEARCHES>;
@group(0) @binding(2) var<storage, read_write> counts: array<u32>;

fn visit(index: u32) {
  counts[index] = 0u;
  if (index < SEARCHES) {
    searches[index] = Search(vec2u(), rankOf(index, parameters.count));
  }
}
