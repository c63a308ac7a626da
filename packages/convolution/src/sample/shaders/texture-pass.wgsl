// One pass of convolutionTexture. An invocation makes one pixel and fetches every tap's pixel through the
// texture cache. The sampler clamps to the edge, so there is no border code.
// Imports taps.
// Needs AXIS, GROUP.

@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var nearest: sampler;
@group(0) @binding(3) var result: texture_storage_2d<r32float, write>;

@compute @workgroup_size(GROUP.x, GROUP.y)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(image);
  if (any(id.xy >= size)) {
    return;
  }
  let texel = 1.0 / vec2f(size);
  let centre = (vec2f(id.xy) + 0.5) * texel;
  var sum = 0.0;
  for (var j = -RADIUS; j <= RADIUS; j++) {
    sum += textureSampleLevel(image, nearest, centre + vec2f(AXIS * j) * texel, 0.0).x * tap(RADIUS - j);
  }
  textureStore(result, id.xy, vec4(sum));
}
