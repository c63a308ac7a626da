// Groups the indices of `keys` by key: those of bucket k start at offsets[k] in `indices`, in any order.
// Check it with: trefoil check bucketize --wgsl bucketize.wgsl

// trefoil: scratch(cursors, bucketCount)
// trefoil: fill(cursors, 0)
// trefoil: dispatch(count_keys, min(ceil(count / 1024), 1024))
// trefoil: dispatch(scan_counts, 1)
// trefoil: dispatch(place_indices, min(ceil(count / 1024), 1024))

struct Params { count: u32, bucketCount: u32 }

const SIZE = 128u;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> offsets: array<u32>;
@group(0) @binding(3) var<storage, read_write> indices: array<u32>;
// Each bucket's count, and after the scan its next free place.
@group(0) @binding(4) var<storage, read_write> cursors: array<atomic<u32>>;

var<workgroup> totals: array<u32, SIZE>;

@compute @workgroup_size(SIZE)
fn count_keys(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * SIZE) { atomicAdd(&cursors[keys[i]], 1); }
}

// Each invocation takes a run of buckets, which starts at the total of the runs before it.
@compute @workgroup_size(SIZE)
fn scan_counts(@builtin(local_invocation_index) lane: u32) {
  let run = (params.bucketCount + SIZE - 1) / SIZE;
  let first = lane * run;
  let end = min(first + run, params.bucketCount);
  var total = 0u;
  for (var bucket = first; bucket < end; bucket++) { total += atomicLoad(&cursors[bucket]); }
  totals[lane] = total;
  workgroupBarrier();

  var offset = 0u;
  for (var before = 0u; before < lane; before++) { offset += totals[before]; }
  for (var bucket = first; bucket < end; bucket++) {
    offsets[bucket] = offset;
    offset += atomicExchange(&cursors[bucket], offset);
  }
  if (lane == 0) { offsets[params.bucketCount] = params.count; }
}

@compute @workgroup_size(SIZE)
fn place_indices(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  for (var i = id.x; i < params.count; i += groups.x * SIZE) { indices[atomicAdd(&cursors[keys[i]], 1)] = i; }
}
