// Writes each value's bin, as the key of its weight.
// Imports bins.

struct Parameters {
  inside: vec4u,
  length: u32,
  bucketCount: u32,
  lastBin: u32,
  origin: f32,
  binsPerUnit: f32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> keys: array<u32>;

fn visit(index: u32) {
  keys[index] = bucketOf(values[index]);
}
