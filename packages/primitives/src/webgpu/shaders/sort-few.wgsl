// Sorts a few pairs in one step: each one's place is how many come before it.
// Imports sort-order, u64.
// Needs Element.

struct Parameters {
  length: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> keys: array<Element>;
@group(0) @binding(2) var<storage> values: array<u32>;
@group(0) @binding(3) var<storage, read_write> sortedKeys: array<Element>;
@group(0) @binding(4) var<storage, read_write> sortedValues: array<u32>;

fn visit(index: u32) {
  let own = sortOrderOf(keys[index]);
  var place = 0u;
  for (var other = 0u; other < parameters.length; other++) {
    let order = sortOrderOf(keys[other]);
    place += u32(less64(order, own) | (all(order == own) & (other < index)));
  }
  sortedKeys[place] = keys[index];
  sortedValues[place] = values[index];
}
