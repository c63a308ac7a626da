// Reads a texture of 1, 2 or 4 channels.
// Needs CHANNELS, ImageTexel.

@group(0) @binding(2) var image: texture_2d<ImageTexel>;

override IMAGE_IS_UNORM: bool;

fn readTexel(y: i32, x: i32) -> vec4f {
  let texel = vec4f(textureLoad(image, vec2(x, y), 0));
  return select(texel, round(texel * 255.0), IMAGE_IS_UNORM);
}

fn readSamples(y: i32, at: vec4i) -> vec4f {
  let x = at / i32(CHANNELS);
  if (CHANNELS == 4u) {
    return readTexel(y, x.x);
  }
  if (CHANNELS == 2u) {
    return vec4(readTexel(y, x.x).xy, readTexel(y, x.z).xy);
  }
  return vec4(readTexel(y, x.x).x, readTexel(y, x.y).x, readTexel(y, x.z).x, readTexel(y, x.w).x);
}
