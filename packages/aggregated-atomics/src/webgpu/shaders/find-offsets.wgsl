// Adds to each bucket's offset how many keys of a sorted chunk are below it.

struct Parameters {
  length: u32,
  keyCount: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> keys: array<u32>;
@group(0) @binding(2) var<storage, read_write> offsets: array<u32>;

fn visit(bucket: u32) {
  var low = 0u;
  var high = parameters.keyCount;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (keys[middle] < bucket) {
      low = middle + 1u;
    } else {
      high = middle;
    }
  }
  offsets[bucket] += low;
}
