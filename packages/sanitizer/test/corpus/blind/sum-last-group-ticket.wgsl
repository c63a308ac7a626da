// The last workgroup to take a ticket reads plain partial sums that the others published only through a relaxed atomic.
// {"kind":"race","groups":[6,1,1],"bindings":[{"u32":192},{"u32":8,"fill":"zero"}]}
struct State {
  ticket: atomic<u32>,
  total: u32, // faulty
  total: atomic<u32>, // clean
  partial: array<u32>,
}
@group(0) @binding(0) var<storage> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> state: State;
var<workgroup> sum: atomic<u32>;

@compute @workgroup_size(32)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(num_workgroups) n: vec3u,
        @builtin(local_invocation_index) t: u32) {
  atomicAdd(&sum, values[w.x * 32u + t]);
  workgroupBarrier();
  if (t == 0u) { state.partial[w.x] = atomicLoad(&sum); }
  storageBarrier();
  if (t == 0u && atomicAdd(&state.ticket, 1u) == n.x - 1u) { // faulty
    for (var i = 0u; i < n.x; i++) { state.total += state.partial[i]; } // faulty
  } // faulty
  if (t == 31u) { // clean
    atomicAdd(&state.total, state.partial[w.x]); // clean
    atomicAdd(&state.ticket, 1u); // clean
  } // clean
}
