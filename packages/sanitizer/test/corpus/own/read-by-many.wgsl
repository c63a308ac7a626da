// The workgroup that writes an element has a barrier after its own reads, but the others read it too.
// {"kind": "race", "groups": [5], "bindings": [{"u32": 41}], "says": "data\\[40\\] is read by"}
@group(0) @binding(0) var<storage, read_write> data: array<u32>;

@compute @workgroup_size(8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  data[id.x] = data[40];
  storageBarrier();
  if (id.x == 0) { data[40] = 0; } // faulty
}
