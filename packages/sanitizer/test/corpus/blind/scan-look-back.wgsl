// Each workgroup spins without limit for the prefix of the one before it, which WebGPU does not promise to run.
// {"kind":"deadlock","groups":[6,1,1],"bindings":[{"u32":192},{"u32":6,"fill":"zero"},{"u32":192,"fill":"zero"}]}
const READY = 0x80000000u;
@group(0) @binding(0) var<storage> input: array<u32>;
@group(0) @binding(1) var<storage, read_write> status: array<atomic<u32>>;
@group(0) @binding(2) var<storage, read_write> prefix: array<u32>;
var<workgroup> tile: array<u32, 32>;

fn sum_before(group: u32) -> u32 {
  if (group == 0u) { return 0u; }
  var word = 0u;
  while (word < READY) { // faulty
  for (var tries = 0; tries < 40 && word < READY; tries++) { // clean
    word = atomicLoad(&status[group - 1u]);
  }
  if (word < READY) { // clean
    for (var i = 0u; i < group * 32u; i++) { word += input[i]; } // clean
  } // clean
  return word & ~READY;
}

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32) {
  tile[t] = input[w.x * 32u + t];
  workgroupBarrier();
  if (t == 0u) {
    var running = sum_before(w.x);
    for (var i = 0; i < 32; i++) {
      running += tile[i];
      tile[i] = running;
    }
    atomicStore(&status[w.x], running | READY);
  }
  workgroupBarrier();
  prefix[w.x * 32u + t] = tile[t];
}
