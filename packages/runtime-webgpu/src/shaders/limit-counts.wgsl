// Cuts the counts among a recipe's parameters down to one that is on the device.

struct Chunk {
  // Where in the parameters its count is.
  word: u32,
  start: u32,
  count: u32,
}

@group(0) @binding(0) var<storage> count: u32;
@group(0) @binding(1) var<storage> chunks: array<Chunk>;
@group(0) @binding(2) var<storage, read_write> limited: array<u32>;

@compute @workgroup_size(1)
fn main() {
  for (var i = 0u; i < arrayLength(&chunks); i++) {
    let chunk = chunks[i];
    limited[chunk.word] = min(chunk.count, max(count, chunk.start) - chunk.start);
  }
}
