// Writes a storage texture of 1, 2 or 4 channels.
// Imports common.
// Needs CHANNELS, ResultTexel, ResultTexture.

@group(0) @binding(3) var result: ResultTexture;

override RESULT_IS_UNORM: bool;

fn writeTexel(y: i32, x: i32, texel: vec4f) {
  if (x < parameters.x.length) {
    textureStore(result, vec2(x, y), vec4<ResultTexel>(select(texel, texel / 255.0, RESULT_IS_UNORM)));
  }
}

fn writeQuad(y: i32, quad: i32, values: vec4f) {
  let x = quad * i32(4u / CHANNELS);
  writeTexel(y, x, values);
  if (CHANNELS == 2u) {
    writeTexel(y, x + 1, values.zwzw);
  }
  if (CHANNELS == 1u) {
    writeTexel(y, x + 1, values.yyyy);
    writeTexel(y, x + 2, values.zzzz);
    writeTexel(y, x + 3, values.wwww);
  }
}
