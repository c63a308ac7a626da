// The `values` above `threshold`, in any order.
// Check it with: trefoil check filter --wgsl filter.wgsl

// trefoil: dispatch(keep, min(ceil(count / 1024), 1024))

struct Params { count: u32, threshold: i32 }

const SIZE = 128u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> values: array<i32>;
@group(0) @binding(2) var<storage, read_write> kept: array<i32>;
// Starts at 0.
@group(0) @binding(3) var<storage, read_write> keptLength: atomic<u32>;

@compute @workgroup_size(SIZE)
fn keep(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * SIZE) {
    if (values[i] > params.threshold) { kept[atomicAdd(&keptLength, 1)] = values[i]; }
  }
}
