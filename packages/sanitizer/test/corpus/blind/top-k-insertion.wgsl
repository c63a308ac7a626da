// The insertion loop uses the eager & operator, so it reads best[-1] when a score moves to the front.
// {"kind":"out-of-bounds","groups":[1,1,1],"bindings":[{"f32":240},{"f32":96,"fill":"zero"}]}
const K = 4;
struct Hit { score: f32, index: u32 }
override columns = 20u;
@group(0) @binding(0) var<storage> scores: array<f32>;
@group(0) @binding(1) var<storage, read_write> winners: array<array<Hit, K>>;

fn insert(best: ptr<function, array<Hit, K>>, hit: Hit) {
  if (hit.score <= (*best)[K - 1].score) { return; }
  var at = K - 1;
  while ((at > 0) & ((*best)[at - 1].score < hit.score)) { // faulty
  while (at > 0 && (*best)[at - 1].score < hit.score) { // clean
    (*best)[at] = (*best)[at - 1];
    at--;
  }
  (*best)[at] = hit;
}

@compute @workgroup_size(16)
fn main(@builtin(global_invocation_id) g: vec3u) {
  if (g.x >= arrayLength(&winners)) { return; }
  var best: array<Hit, K>;
  for (var k = 0; k < K; k++) { best[k].score = -1e30; }
  for (var c = 0u; c < columns; c++) { insert(&best, Hit(scores[g.x * columns + c], c)); }
  winners[g.x] = best;
}
