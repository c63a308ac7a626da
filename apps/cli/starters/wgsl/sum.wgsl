// The sum of `values`.
// Check it with: trefoil check sum --wgsl sum.wgsl

// trefoil: scratch(partials)
// trefoil: fill(partials, 0)
// trefoil: dispatch(sum_shares, min(ceil(count / 4096), 128))
// trefoil: dispatch(sum_partials, 1)

struct Params { count: u32 }

const SIZE = 128u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<f32>;
@group(0) @binding(2) var<storage, read_write> sum: array<f32>;
@group(0) @binding(3) var<storage, read_write> partials: array<f32, SIZE>;

var<workgroup> terms: array<f32, SIZE>;

// Every invocation of the workgroup must call this, because of its barriers.
fn workgroup_sum(lane: u32, term: f32) -> f32 {
  terms[lane] = term;
  workgroupBarrier();
  for (var reach = SIZE / 2; reach > 0; reach /= 2) {
    if (lane < reach) { terms[lane] += terms[lane + reach]; }
    workgroupBarrier();
  }
  return terms[0];
}

@compute @workgroup_size(SIZE)
fn sum_shares(
  @builtin(local_invocation_index) lane: u32,
  @builtin(workgroup_id) group: vec3u,
  @builtin(num_workgroups) groups: vec3u,
) {
  var share = 0.0;
  for (var i = group.x * SIZE + lane; i < params.count; i += groups.x * SIZE) { share += values[i]; }
  let total = workgroup_sum(lane, share);
  if (lane == 0) { partials[group.x] = total; }
}

@compute @workgroup_size(SIZE)
fn sum_partials(@builtin(local_invocation_index) lane: u32) {
  let total = workgroup_sum(lane, partials[lane]);
  if (lane == 0) { sum[0] = total; }
}
