// One pass of several: the key moves with its index, which from the second pass on has moved before.
// Imports digits, scatter.

@group(0) @binding(5) var<storage, read_write> sortedKeys: array<u32>;
@group(0) @binding(6) var<storage> indices: array<u32>;

fn carry(source: u32, destination: u32) {
  sortedKeys[destination] = inRange(keys[source]);
  if (parameters.digitShift == 0u) {
    sortedIndices[destination] = parameters.firstIndex + source;
  } else {
    sortedIndices[destination] = indices[source];
  }
}
