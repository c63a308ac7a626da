// The sort swaps pairs in a storage buffer, but its steps are separated only by workgroupBarrier.
// {"kind":"race","groups":[2,1,1],"bindings":[{"u32":256}]}
struct Pair { key: u32, payload: u32 }
@group(0) @binding(0) var<storage, read_write> pairs: array<Pair>;
override threads = 32u;

fn order(a: ptr<function, Pair>, b: ptr<function, Pair>, ascending: bool) -> bool {
  if ((*a).key == (*b).key || ((*a).key < (*b).key) == ascending) { return false; }
  let held = *a;
  *a = *b;
  *b = held;
  return true;
}

@compute @workgroup_size(threads)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  let base = w.x * threads * 2u;
  for (var run = 2u; run <= threads * 2u; run *= 2u) {
    for (var gap = run / 2u; gap > 0u; gap /= 2u) {
      let low = 2u * gap * (t / gap) + t % gap;
      var a = pairs[base + low];
      var b = pairs[base + low + gap];
      if (order(&a, &b, (low & run) == 0u)) {
        pairs[base + low] = a;
        pairs[base + low + gap] = b;
      }
      workgroupBarrier(); // faulty
      storageBarrier(); // clean
    }
  }
}
