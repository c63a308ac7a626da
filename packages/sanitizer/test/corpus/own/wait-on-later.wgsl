// The first workgroup waits for the last. The twin gives up after a while.
// {"kind": "deadlock", "groups": [4], "bindings": [{"u32": 1, "fill": "zero"}], "says": "workgroup 0 waits for workgroup 3 to change flag"}
@group(0) @binding(0) var<storage, read_write> flag: atomic<u32>;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u) {
  if (group.x == 3) { atomicStore(&flag, 1); }
  if (group.x != 0) { return; }
  while (atomicLoad(&flag) == 0) {} // faulty
  for (var tries = 0; tries < 5000 && atomicLoad(&flag) == 0; tries++) {} // clean
}
