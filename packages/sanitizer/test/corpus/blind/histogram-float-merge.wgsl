// Every workgroup adds its share to the same global float bins with a plain read and write.
// {"kind":"race","groups":[4,1,1],"bindings":[{"u32":500},{"u32":16,"fill":"zero"}]}
@group(0) @binding(0) var<storage> samples: array<u32>;
@group(0) @binding(1) var<storage, read_write> density: array<f32, 16>; // faulty
@group(0) @binding(1) var<storage, read_write> density: array<atomic<u32>, 16>; // clean
var<workgroup> counts: array<atomic<u32>, 16>;

fn add_share(bin: u32, share: f32) {
  density[bin] += share; // faulty
  var seen = atomicLoad(&density[bin]); // clean
  loop { // clean
    let wanted = bitcast<u32>(bitcast<f32>(seen) + share); // clean
    let attempt = atomicCompareExchangeWeak(&density[bin], seen, wanted); // clean
    if (attempt.exchanged) { break; } // clean
    seen = attempt.old_value; // clean
  } // clean
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(num_workgroups) n: vec3u,
        @builtin(local_invocation_index) t: u32) {
  let total = arrayLength(&samples);
  for (var i = g.x; i < total; i += n.x * 64u) { atomicAdd(&counts[min(samples[i], 15u)], 1u); }
  workgroupBarrier();
  if (t < 16u) {
    let count = atomicLoad(&counts[t]);
    if (count != 0u) { add_share(t, f32(count) / f32(total)); }
  }
}
