// The names of stored-narrow.wgsl for a 64-bit element.

alias Stored = vec2u;

fn wordsOf(stored: Stored) -> vec2u {
  return stored;
}
