// One for each key. A negative key reads as a huge one.
// Imports tally.

@group(0) @binding(3) var<storage> keys: array<u32>;

alias Loaded = u32;

fn load(index: u32) -> Loaded {
  return keys[index];
}

fn entryOf(key: Loaded) -> Entry {
  return Entry(key, 1u);
}
