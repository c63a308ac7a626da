// A value is published through a relaxed flag, with no wait.
// {"kind": "race", "groups": [16], "bindings": [{"u32": 18, "fill": "zero"}], "says": "atomics are relaxed"}
struct State { ticket: atomic<u32>, value: u32, seen: array<u32> } // faulty
struct State { ticket: atomic<u32>, value: atomic<u32>, seen: array<u32> } // clean
@group(0) @binding(0) var<storage, read_write> state: State;

@compute @workgroup_size(1)
fn main(@builtin(workgroup_id) group: vec3u) {
  if (group.x == 3) {
    state.value = 7; // faulty
    atomicStore(&state.value, 7); // clean
  }
  storageBarrier();
  if (atomicAdd(&state.ticket, 1) == 15) {
    state.seen[group.x] = state.value; // faulty
    state.seen[group.x] = atomicLoad(&state.value); // clean
  }
}
