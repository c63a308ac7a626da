// A value's priority. Atomics have 32 bits, so an f64 takes two dispatches: the high words, and then the low words
// of those that tie for the highest.
// Imports priority, tally.
// Needs Element.

@group(0) @binding(3) var<storage> keys: array<u32>;
@group(0) @binding(4) var<storage> values: array<Element>;
@group(0) @binding(5) var<storage> highWords: array<u32>;

override TAKES_LOW_WORDS: bool;

struct Loaded {
  key: u32,
  value: Element,
}

fn load(index: u32) -> Loaded {
  return Loaded(keys[index], values[index]);
}

fn entryOf(loaded: Loaded) -> Entry {
  let priority = priorityOf(loaded.value);
  if (TAKES_LOW_WORDS) {
    let isTied = priority.y == highWords[min(loaded.key, parameters.bucketCount - 1u)];
    return Entry(loaded.key, select(0u, priority.x, isTied));
  }
  return Entry(loaded.key, priority.y);
}
