// select evaluates both of its operands, so the zero padding still reads before and after the signal.
// {"kind":"out-of-bounds","groups":[2,1,1],"bindings":[{"f32":100},{"f32":5,"fill":[0.1,0.2,0.4,0.2,0.1]},{"f32":100,"fill":"zero"}]}
@group(0) @binding(0) var<storage> signal: array<f32>;
@group(0) @binding(1) var<storage> taps: array<f32, 5>;
@group(0) @binding(2) var<storage, read_write> filtered: array<f32>;
var<workgroup> window: array<f32, 68>;

fn padded(i: i32) -> f32 {
  let n = i32(arrayLength(&signal));
  let inside = i >= 0 && i < n;
  return select(0.0, signal[i], inside); // faulty
  return select(0.0, signal[clamp(i, 0, n - 1)], inside); // clean
}

@compute @workgroup_size(64)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  let first = w.x * 64u;
  for (var i = t; i < 68u; i += 64u) { window[i] = padded(i32(first + i) - 2); }
  workgroupBarrier();
  if (first + t >= arrayLength(&filtered)) { return; }
  var sum = 0.0;
  for (var k = 0u; k < 5u; k++) { sum += taps[k] * window[t + k]; }
  filtered[first + t] = sum;
}
