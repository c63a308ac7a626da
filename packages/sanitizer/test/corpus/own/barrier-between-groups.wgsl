// A storageBarrier is taken to order a read in one workgroup after a write in another.
// {"kind": "race", "groups": [2], "bindings": [{"u32": 32}], "says": "no barrier orders different workgroups"}
@group(0) @binding(0) var<storage, read_write> data: array<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = id.x;
  storageBarrier();
  data[16 + id.x] = data[id.x ^ 8]; // faulty
  data[16 + id.x] = data[id.x ^ 7]; // clean
}
