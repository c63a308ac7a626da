// An unsigned counter is never below zero, so its loop has no end.
// {"kind": "deadlock", "groups": [1], "bindings": [{"u32": 1}], "says": "has not ended after 1048576 iterations"}
@group(0) @binding(0) var<storage, read_write> total: u32;

@compute @workgroup_size(1)
fn main() {
  for (var i = 9u; i >= 0; i--) { total += i; } // faulty
  for (var i = 9; i >= 0; i--) { total += u32(i); } // clean
}
