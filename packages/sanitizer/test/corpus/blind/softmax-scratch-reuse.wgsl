// The sum reduction overwrites scratch[0] while other invocations still read the row maximum from it.
// {"kind":"race","groups":[3,1,1],"bindings":[{"f32":300}]}
override columns = 100u;
const THREADS = 64u;
const MAX = 0u;
const SUM = 1u;
@group(0) @binding(0) var<storage, read_write> logits: array<f32>;
var<workgroup> scratch: array<f32, THREADS>;

fn reduce(op: u32, t: u32, value: f32) -> f32 {
  scratch[t] = value;
  for (var step = THREADS / 2u; step > 0u; step >>= 1u) {
    workgroupBarrier();
    if (t < step) {
      switch op {
        case MAX: { scratch[t] = max(scratch[t], scratch[t + step]); }
        default: { scratch[t] += scratch[t + step]; }
      }
    }
  }
  workgroupBarrier(); // faulty
  return scratch[0]; // faulty
  return workgroupUniformLoad(&scratch[0]); // clean
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  let row = w.x * columns;
  var peak = -1e30f;
  for (var i = t; i < columns; i += THREADS) { peak = max(peak, logits[row + i]); }
  peak = reduce(MAX, t, peak);
  var total = 0.0;
  for (var i = t; i < columns; i += THREADS) { total += exp(logits[row + i] - peak); }
  total = reduce(SUM, t, total);
  for (var i = t; i < columns; i += THREADS) { logits[row + i] = exp(logits[row + i] - peak) / total; }
}
