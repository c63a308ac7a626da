// Imports digits.
// Needs keptKey, Key.

@group(0) @binding(5) var<storage, read_write> sortedKeys: array<Key>;

fn carryKey(source: u32, destination: u32) {
  sortedKeys[destination] = keptKey(keys[source]);
}
