// Reads a buffer whose rows start anywhere, a sample at a time.
// Imports common.
// Needs IMAGE_BITS.

@group(0) @binding(2) var<storage> image: array<u32>;

fn readSample(y: i32, sample: i32) -> f32 {
  const PER_WORD = 32u / IMAGE_BITS;
  let index = parameters.imageOrigin + u32(y * rowLength() + sample);
  let word = image[index / PER_WORD];
  return select(f32(extractBits(word, index % PER_WORD * IMAGE_BITS, IMAGE_BITS)), bitcast<f32>(word), IMAGE_BITS == 32u);
}

fn readSamples(y: i32, at: vec4i) -> vec4f {
  return vec4(readSample(y, at.x), readSample(y, at.y), readSample(y, at.z), readSample(y, at.w));
}
