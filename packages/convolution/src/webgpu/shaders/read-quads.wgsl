// Reads a buffer whose rows are whole quads, one load for each.

@group(0) @binding(2) var<storage> image: array<ImageQuad>;

fn readQuad(y: i32, quad: i32) -> vec4f {
  return unpack(image[(step.imageOrigin + u32(y * rowLength())) / 4u + u32(quad)]);
}

fn readSample(y: i32, sample: i32) -> f32 {
  return readQuad(y, sample >> 2u)[sample & 3];
}
