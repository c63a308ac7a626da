// Every invocation sets one flag: to the same value, which is a race all the same.
// {"kind": "race", "groups": [1], "bindings": [{"u32": 1}], "says": "both run line 8"}
@group(0) @binding(0) var<storage, read_write> changed: u32; // faulty
@group(0) @binding(0) var<storage, read_write> changed: atomic<u32>; // clean

@compute @workgroup_size(8)
fn main() {
  changed = 1; // faulty
  atomicStore(&changed, 1); // clean
}
