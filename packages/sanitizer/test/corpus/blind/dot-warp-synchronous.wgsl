// The last steps of the reduction drop their barriers on the belief that one subgroup runs in lockstep.
// {"kind":"race","groups":[2,1,1],"subgroupSize":32,"bindings":[{"f32":1024},{"f32":1024,"fill":[1,0.5,-1]},{"f32":2,"fill":"zero"}]}
enable subgroups;
@group(0) @binding(0) var<storage> a: array<vec4f>;
@group(0) @binding(1) var<storage> b: array<vec4f>;
@group(0) @binding(2) var<storage, read_write> sums: array<f32>;
var<workgroup> partial: array<f32, 128>;

@compute @workgroup_size(128)
fn main(@builtin(workgroup_id) w: vec3u, @builtin(local_invocation_index) t: u32,
        @builtin(subgroup_size) lanes: u32) {
  let i = w.x * 128u + t;
  partial[t] = dot(a[i], b[i]);
  workgroupBarrier();
  for (var step = 64u; step >= lanes; step /= 2u) {
    if (t < step) { partial[t] += partial[t + step]; }
    workgroupBarrier();
  }
  for (var step = lanes / 2u; step > 0u; step /= 2u) { // faulty
    if (t < step) { partial[t] += partial[t + step]; } // faulty
  } // faulty
  let total = subgroupAdd(partial[t % lanes]); // clean
  if (t == 0u) {
    sums[w.x] = partial[0]; // faulty
    sums[w.x] = total; // clean
  }
}
