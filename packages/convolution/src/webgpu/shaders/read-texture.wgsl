// Reads a texture of 1, 2 or 4 channels.

@group(0) @binding(2) var image: texture_2d<ImageTexel>;

fn readTexel(y: i32, x: i32) -> vec4f {
  let texel = vec4f(textureLoad(image, vec2(min(x, step.x.length - 1), y), 0));
  return select(texel, round(texel * 255.0), IMAGE_IS_UNORM);
}

fn readSample(y: i32, sample: i32) -> f32 {
  return readTexel(y, sample / i32(CHANNELS))[sample % i32(CHANNELS)];
}

fn readQuad(y: i32, quad: i32) -> vec4f {
  let x = quad * i32(4u / CHANNELS);
  if (CHANNELS == 4u) {
    return readTexel(y, x);
  }
  if (CHANNELS == 2u) {
    return vec4(readTexel(y, x).xy, readTexel(y, x + 1).xy);
  }
  return vec4(readTexel(y, x).x, readTexel(y, x + 1).x, readTexel(y, x + 2).x, readTexel(y, x + 3).x);
}
