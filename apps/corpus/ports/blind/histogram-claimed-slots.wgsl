// Keys race to claim slots of a shared cache by compare-exchange, and the losers count in global memory.
// trefoil: dispatch(clear, max(1, min(ceil(bucketCount / 64), 1024)))
// trefoil: dispatch(tally, max(1, min(ceil(count / 2048), 1024)))
struct Params { count: u32, bucketCount: u32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> counts: array<atomic<u32>>;
var<workgroup> owners: array<atomic<u32>, 64>; // WGSL zeroes these; an owner is its key plus one.
var<workgroup> hits: array<atomic<u32>, 64>;
@compute @workgroup_size(64)
fn clear(@builtin(global_invocation_id) g: vec3u, @builtin(num_workgroups) grid: vec3u) {
  for (var b = g.x; b < params.bucketCount; b += grid.x * 64u) { atomicStore(&counts[b], 0u); }
}
@compute @workgroup_size(64)
fn tally(@builtin(global_invocation_id) g: vec3u, @builtin(local_invocation_index) l: u32,
         @builtin(num_workgroups) grid: vec3u) {
  for (var i = g.x; i < params.count; i += grid.x * 64u) {
    let key = keys[i];
    let slot = (key * 2654435761u) >> 26u;
    let claim = atomicCompareExchangeWeak(&owners[slot], 0u, key + 1u);
    if (claim.exchanged || claim.old_value == key + 1u) {
      atomicAdd(&hits[slot], 1u);
    } else {
      atomicAdd(&counts[key], 1u);
    }
  }
  workgroupBarrier();
  let owner = atomicLoad(&owners[l]);
  if (owner != 0u) { atomicAdd(&counts[owner - 1u], atomicLoad(&hits[l])); }
}
