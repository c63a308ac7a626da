// The last row and column of the smaller level load texels beyond the edge of an odd-sized source.
// {"kind":"out-of-bounds","groups":[2,1,1],"bindings":[{"texture":"rgba8unorm","size":[19,11]},{"texture":"rgba16float","size":[10,6]}]}
@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smaller: texture_storage_2d<rgba16float, write>;

fn linear_texel(p: vec2u) -> vec4f {
  let texel = textureLoad(source, p, 0); // faulty
  let texel = textureLoad(source, min(p, textureDimensions(source) - 1u), 0); // clean
  return vec4f(texel.rgb * texel.rgb, texel.a);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) g: vec3u) {
  if (any(g.xy >= textureDimensions(smaller))) { return; }
  var sum = vec4f();
  for (var corner = 0u; corner < 4u; corner++) {
    sum += linear_texel(g.xy * 2u + vec2(corner & 1u, corner >> 1u));
  }
  textureStore(smaller, g.xy, sum / 4.0);
}
