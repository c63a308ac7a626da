// Once the queue is empty, each workgroup waits for all the others to sign off, though they may not start until it ends.
// {"kind":"deadlock","groups":[4,1,1],"bindings":[{"u32":3,"fill":"zero"},{"f32":320}]}
const JOBS = 10u;
struct Queue { head: atomic<u32>, signed_off: atomic<u32>, drained: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> queue: Queue;
@group(0) @binding(1) var<storage, read_write> jobs: array<array<f32, 32>, JOBS>;
var<workgroup> claimed: u32;
var<workgroup> finished: u32; // faulty

@compute @workgroup_size(32)
fn main(@builtin(local_invocation_index) t: u32, @builtin(num_workgroups) n: vec3u) {
  if (t == 0u) { claimed = atomicAdd(&queue.head, 1u); }
  loop {
    let job = workgroupUniformLoad(&claimed);
    if (job >= JOBS) { break; }
    jobs[job][t] = sqrt(jobs[job][t] + 1.0);
    continuing {
      if (t == 0u) { claimed = atomicAdd(&queue.head, 1u); }
    }
  }
  if (t == 0u) { atomicAdd(&queue.signed_off, 1u); }
  loop { // faulty
    if (t == 0u) { finished = atomicLoad(&queue.signed_off); } // faulty
    if (workgroupUniformLoad(&finished) == n.x) { break; } // faulty
  } // faulty
  if (t == 0u && atomicLoad(&queue.signed_off) == n.x) { atomicStore(&queue.drained, 1u); }
}
