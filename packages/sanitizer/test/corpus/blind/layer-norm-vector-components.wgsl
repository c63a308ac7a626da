// Two invocations each write one component of the same vector, and a component write may touch the whole vector.
// {"kind":"race","groups":[4,1,1],"bindings":[{"f32":256},{"f32":128},{"f32":256,"fill":"zero"}]}
struct Moments { x: f32, y: f32 } // clean
alias Moments = vec2f; // faulty
struct Affine { gain: f32, bias: f32 }
override epsilon = 1e-5;
@group(0) @binding(0) var<storage> input: array<array<f32, 64>>;
@group(0) @binding(1) var<storage> affine: array<Affine, 64>;
@group(0) @binding(2) var<storage, read_write> output: array<array<f32, 64>>;
var<workgroup> row: array<f32, 64>;
var<workgroup> moments: Moments;

fn mean_of(squares: bool) -> f32 {
  var sum = 0.0;
  for (var i = 0; i < 64; i++) { sum += select(row[i], row[i] * row[i], squares); }
  return sum / 64.0;
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  row[t] = input[w.x][t];
  workgroupBarrier();
  if (t == 0u) { moments.x = mean_of(false); }
  if (t == 32u) { moments.y = mean_of(true); }
  let m = workgroupUniformLoad(&moments);
  let normal = (row[t] - m.x) * inverseSqrt(m.y - m.x * m.x + epsilon);
  output[w.x][t] = normal * affine[t].gain + affine[t].bias;
}
