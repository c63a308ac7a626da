// The greatest of `values` for each key, or -2^31 for a key that does not occur.
// Check it with: trefoil check bucket-max --wgsl bucket-max.wgsl

// trefoil: fill(maxima, -2147483648)
// trefoil: dispatch(raise_maxima, min(ceil(count / 1024), 1024))

struct Params { count: u32 }

const SIZE = 128u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read> values: array<i32>;
@group(0) @binding(3) var<storage, read_write> maxima: array<atomic<i32>>;

@compute @workgroup_size(SIZE)
fn raise_maxima(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * SIZE) { atomicMax(&maxima[keys[i]], values[i]); }
}
