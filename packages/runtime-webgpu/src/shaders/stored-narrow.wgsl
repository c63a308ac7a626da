// How a 32-bit element lies in a buffer, and how number-*.wgsl take it.

alias Stored = u32;

fn wordsOf(stored: Stored) -> vec2u {
  return vec2u(stored, 0u);
}
