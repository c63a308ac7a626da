// Clears a table and sets one word elsewhere. A plan may be given a compute pass, which cannot clear buffers.

struct Parameters {
  length: u32,
  word: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> table: array<u32>;
@group(0) @binding(2) var<storage, read_write> word: u32;

fn visit(index: u32) {
  table[index] = 0u;
  if (index == 0u) {
    word = parameters.word;
  }
}
