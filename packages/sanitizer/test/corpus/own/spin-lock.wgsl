// Workgroups take turns by a lock. The twin's loop waits for nobody.
// {"kind": "deadlock", "groups": [6], "bindings": [{"u32": 2, "fill": "zero"}], "says": "to change state.lock"}
struct State { lock: atomic<u32>, total: atomic<u32> }
@group(0) @binding(0) var<storage, read_write> state: State;

@compute @workgroup_size(1)
fn main() {
  while (!atomicCompareExchangeWeak(&state.lock, 0, 1).exchanged) {} // faulty
  loop {
    let old = atomicLoad(&state.total);
    if (atomicCompareExchangeWeak(&state.total, old, 3 * old + 1).exchanged) { break; }
  }
  atomicStore(&state.lock, 0);
}
