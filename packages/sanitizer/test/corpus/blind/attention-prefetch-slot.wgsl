// The prefetch of the next keys goes into the half of the double buffer that is being read.
// {"kind":"race","groups":[2,1,1],"bindings":[{"f32":128},{"f32":256},{"f32":256},{"f32":128,"fill":"zero"}]}
enable f16;
struct Token { key: vec4h, value: vec4h }
const BLOCK = 16u;
@group(0) @binding(0) var<storage> queries: array<vec4f>;
@group(0) @binding(1) var<storage> keys: array<vec4f>;
@group(0) @binding(2) var<storage> values: array<vec4f>;
@group(0) @binding(3) var<storage, read_write> attended: array<vec4f>;
var<workgroup> cache: array<array<Token, BLOCK>, 2>;

fn fetch(slot: u32, block: u32, t: u32) {
  cache[slot][t] = Token(vec4h(keys[block * BLOCK + t]), vec4h(values[block * BLOCK + t]));
}

@compute @workgroup_size(BLOCK)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_index) t: u32) {
  let q = vec4h(queries[g.x]) * 0.5h;
  let blocks = arrayLength(&keys) / BLOCK;
  var peak = -1e4f;
  var total = 0.0;
  var acc = vec4f();
  fetch(0u, 0u, t);
  for (var b = 0u; b < blocks; b++) {
    workgroupBarrier();
    if (b + 1u < blocks) { fetch((b + 1u) & 1u, b + 1u, t); } // clean
    if (b + 1u < blocks) { fetch(b & 1u, b + 1u, t); } // faulty
    for (var j = 0u; j < BLOCK; j++) {
      let token = cache[b & 1u][j];
      let score = f32(dot(q, token.key));
      let raised = max(peak, score);
      let scale = exp(vec2(peak, score) - raised);
      acc = acc * scale.x + vec4f(token.value) * scale.y;
      total = total * scale.x + scale.y;
      peak = raised;
    }
  }
  attended[g.x] = acc / total;
}
