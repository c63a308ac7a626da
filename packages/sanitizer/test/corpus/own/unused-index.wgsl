// A pointer is made from an index past the end, and never used.
// {"kind": "out-of-bounds", "groups": [1], "bindings": [{"u32": 8}], "says": "the index 8 is outside data, which has 8 elements"}
@group(0) @binding(0) var<storage, read_write> data: array<u32>;

@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) i: u32) {
  let next = &data[i + 1]; // faulty
  let next = &data[min(i + 1, 7)]; // clean
  data[i] = i;
}
