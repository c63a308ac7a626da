// Each workgroup waits for the one that took the ticket before its own.
// {"kind": "deadlock", "groups": [6], "bindings": [{"u32": 2, "fill": "zero"}], "says": "to change state.served"}
struct State { taken: atomic<u32>, served: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> state: State;

@compute @workgroup_size(1)
fn main() {
  let ticket = atomicAdd(&state.taken, 1);
  while (atomicLoad(&state.served) != ticket) {} // faulty
  atomicAdd(&state.served, 1);
}
