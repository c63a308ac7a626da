// Reads a buffer whose rows are whole quads, one load for each.
// Imports common.
// Needs CHANNELS, ImageQuad, loadLane, unpack.

@group(0) @binding(2) var<storage> image: array<ImageQuad>;

fn quadIndex(y: i32, quad: i32) -> u32 {
  return quadAfter(parameters.imageOrigin, y, quad);
}

fn readQuad(y: i32, quad: i32) -> vec4f {
  return unpack(image[quadIndex(y, quad)]);
}

fn readSample(y: i32, sample: i32) -> f32 {
  return loadLane(quadIndex(y, sample >> 2u), sample & 3);
}

fn readSamples(y: i32, at: vec4i) -> vec4f {
  if (CHANNELS == 4u) {
    return readQuad(y, at.x >> 2u);
  }
  return vec4(readSample(y, at.x), readSample(y, at.y), readSample(y, at.z), readSample(y, at.w));
}
