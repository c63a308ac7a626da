// The second subgroup is only half full, and its reduction compares scores from lanes that do not exist.
// {"kind":"subgroup","groups":[3,1,1],"subgroupSize":32,"bindings":[{"f32":144},{"u32":3,"fill":"zero"}]}
enable subgroups;
const CLASSES = 48u;
struct Best { score: f32, index: u32 }
@group(0) @binding(0) var<storage> scores: array<array<f32, CLASSES>>;
@group(0) @binding(1) var<storage, read_write> labels: array<u32>;
var<workgroup> leaders: array<Best, 12>;

@compute @workgroup_size(CLASSES)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32,
        @builtin(subgroup_invocation_id) lane: u32, @builtin(subgroup_size) lanes: u32) {
  var best = Best(scores[w.x][t], t);
  let present = subgroupAdd(1u);
  for (var gap = lanes / 2u; gap > 0u; gap /= 2u) {
    let other = Best(subgroupShuffleDown(best.score, gap), subgroupShuffleDown(best.index, gap));
    if (lane + gap < lanes && other.score > best.score) { best = other; } // faulty
    if (lane + gap < present && other.score > best.score) { best = other; } // clean
  }
  if (subgroupElect()) { leaders[t / lanes] = best; }
  workgroupBarrier();
  if (t == 0u) {
    for (var s = 1u; s * lanes < CLASSES; s++) {
      if (leaders[s].score > best.score) { best = leaders[s]; }
    }
    labels[w.x] = best.index;
  }
}
