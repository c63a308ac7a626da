// For each.wgsl: sets every word of a buffer.

struct Parameters {
  length: u32,
  word: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> words: array<u32>;

fn visit(index: u32) {
  words[index] = parameters.word;
}
