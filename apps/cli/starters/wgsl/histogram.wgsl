// How many of `keys` there are of each value below `bucketCount`.
// Check it with: trefoil check histogram --wgsl histogram.wgsl

// trefoil: fill(counts, 0)
// trefoil: dispatch(main, min(ceil(count / 256), 256))

struct Params { count: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;

@compute @workgroup_size(256)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += 256 * groups.x) { atomicAdd(&counts[keys[i]], 1); }
}
