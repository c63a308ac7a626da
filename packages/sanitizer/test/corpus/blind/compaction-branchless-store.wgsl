// Rejected elements also store, so each writes the slot that belongs to the next kept element.
// {"kind":"race","groups":[3,1,1],"bindings":[{"i32":192},{"i32":194,"fill":"zero"}]}
struct List { count: atomic<u32>, items: array<i32> }
override threshold = 6i;
@group(0) @binding(0) var<storage> input: array<i32>;
@group(0) @binding(1) var<storage, read_write> kept: List;
var<workgroup> ranks: array<array<u32, 64>, 2>;
var<workgroup> start: u32;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_index) t: u32) {
  let value = input[g.x];
  let keep = value > threshold;
  var side = 0u;
  ranks[side][t] = u32(keep);
  for (var gap = 1u; gap < 64u; gap <<= 1u) {
    workgroupBarrier();
    var rank = ranks[side][t];
    if (t >= gap) { rank += ranks[side][t - gap]; }
    side ^= 1u;
    ranks[side][t] = rank;
  }
  if (t == 63u) { start = atomicAdd(&kept.count, ranks[side][t]); }
  let slot = workgroupUniformLoad(&start) + ranks[side][t] - u32(keep);
  kept.items[slot] = value; // faulty
  if (keep) { kept.items[slot] = value; } // clean
}
