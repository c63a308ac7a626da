// Fault: keys below 2,048 count in shared memory and keys above it in global memory, so 2,048 itself is lost.
// trefoil: fill(counts, 0)
// trefoil: dispatch(main, max(1, min(ceil(count / 4096), 256)))
struct Params { count: u32, bucketCount: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
const BINS = 2048u;
var<workgroup> bins: array<atomic<u32>, BINS>;
@compute @workgroup_size(128)
fn main(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_index) l: u32,
        @builtin(num_workgroups) grid: vec3u) {
  for (var i = g.x; i < params.count; i += grid.x * 128u) {
    let key = keys[i];
    if (key < BINS) { atomicAdd(&bins[key], 1u); }
    if (key > BINS) { atomicAdd(&counts[key], 1u); }
  }
  workgroupBarrier();
  for (var b = l; b < min(BINS, params.bucketCount); b += 128u) {
    atomicAdd(&counts[b], atomicLoad(&bins[b]));
  }
}
