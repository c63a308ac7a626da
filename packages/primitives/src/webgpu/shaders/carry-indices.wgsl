// In the first pass of an argsort, a key's value is its index.
// Imports digits.

@group(0) @binding(4) var<storage, read_write> sortedValues: array<u32>;

fn carryValue(source: u32, destination: u32) {
  sortedValues[destination] = parameters.firstIndex + source;
}
