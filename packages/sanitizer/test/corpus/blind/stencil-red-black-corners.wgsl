// The red sweep of a red-black relaxation also reads diagonal cells, which are red and are updated in the same dispatch.
// {"kind":"race","groups":[2,4,1],"bindings":[{"f32":324},{"u32":4,"fill":[18,18,0,0]}]}
struct Sweep { size: vec2u, colour: u32, pad: u32 }
@group(0) @binding(0) var<storage, read_write> field: array<f32>;
@group(0) @binding(1) var<uniform> sweep: Sweep;
override omega = 1.5;

fn cell(p: vec2i) -> u32 { return u32(p.y) * sweep.size.x + u32(p.x); }

@compute @workgroup_size(4, 4)
fn main(@builtin(global_invocation_id) g: vec3u) {
  let p = vec2i(vec2(2u * g.x + ((g.y + sweep.colour) & 1u), g.y)) + 1;
  if (any(p >= vec2i(sweep.size) - 1)) { return; }
  let weights = mat3x3f(1, 4, 1, 4, 0, 4, 1, 4, 1) * 0.05; // faulty
  let weights = mat3x3f(0, 1, 0, 1, 0, 1, 0, 1, 0) * 0.25; // clean
  var average = 0.0;
  for (var y = 0; y < 3; y++) {
    for (var x = 0; x < 3; x++) {
      if (weights[y][x] == 0.0) { continue; }
      average += weights[y][x] * field[cell(p + vec2(x, y) - 1)];
    }
  }
  let here = &field[cell(p)];
  *here = mix(*here, average, omega);
}
