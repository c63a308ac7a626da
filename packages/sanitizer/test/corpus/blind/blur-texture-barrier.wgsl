// The vertical pass reads texels from the horizontal pass after barriers that do not order texture accesses.
// {"kind":"race","groups":[2,2,1],"bindings":[{"f32":256},{"texture":"r32float","size":[16,16]},{"texture":"rgba8unorm","size":[16,16]}]}
requires readonly_and_readwrite_storage_textures;
@group(0) @binding(0) var<storage> pixels: array<f32>;
@group(0) @binding(1) var between: texture_storage_2d<r32float, read_write>;
@group(0) @binding(2) var result: texture_storage_2d<rgba8unorm, write>;
const WEIGHTS = array(0.25, 0.5, 0.25);

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(workgroup_id) w: vec3u) {
  let p = vec2i(g.xy);
  let width = i32(textureDimensions(between).x);
  var across = 0.0;
  for (var d = -1; d <= 1; d++) {
    across += WEIGHTS[d + 1] * pixels[p.y * width + clamp(p.x + d, 0, width - 1)];
  }
  textureStore(between, p, vec4f(across));
  workgroupBarrier(); // faulty
  storageBarrier(); // faulty
  textureBarrier(); // clean
  let top = i32(w.y) * 8;
  var down = 0.0;
  for (var d = -1; d <= 1; d++) {
    down += WEIGHTS[d + 1] * textureLoad(between, vec2(p.x, clamp(p.y + d, top, top + 7))).r;
  }
  textureStore(result, p, vec4f(vec3f(down / 12.0), 1.0));
}
