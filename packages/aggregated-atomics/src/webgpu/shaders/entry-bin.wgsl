// One for each value's bin.
// Imports bins, tally.
// Needs Element.

alias Loaded = Element;

fn load(index: u32) -> Loaded {
  return values[index];
}

fn entryOf(value: Loaded) -> Entry {
  return Entry(bucketOf(value), 1u);
}
