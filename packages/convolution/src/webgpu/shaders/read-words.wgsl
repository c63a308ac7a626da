// Reads a buffer whose rows start anywhere, a sample at a time.

@group(0) @binding(2) var<storage> image: array<u32>;

fn readSample(y: i32, sample: i32) -> f32 {
  const PER_WORD = 32u / IMAGE_BITS;
  let index = step.imageOrigin + u32(y * rowLength() + sample);
  let word = image[index / PER_WORD];
  return select(f32(extractBits(word, index % PER_WORD * IMAGE_BITS, IMAGE_BITS)), bitcast<f32>(word), IMAGE_BITS == 32u);
}

// Lanes past the row's end repeat its last sample.
fn readQuad(y: i32, quad: i32) -> vec4f {
  let samples = min(4 * quad + vec4(0, 1, 2, 3), vec4(rowLength() - 1));
  return vec4(readSample(y, samples.x), readSample(y, samples.y), readSample(y, samples.z), readSample(y, samples.w));
}
