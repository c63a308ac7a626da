// A scan of words takes one step, scan-once.wgsl. Any other takes two, in which each workgroup has the same range of
// the input: total-ranges.wgsl, then scan-ranges.wgsl. The order of their operations is fixed.
// Needs Value.

struct Parameters {
  // Of this chunk of the input.
  count: u32,
  firstIndex: u32,
  firstRange: u32,
  rangeLength: u32,
  // Of all chunks.
  wholeCount: u32,
  rangeCount: u32,
  // The part of the output that is bound, if a job writes to other places than it reads.
  windowStart: u32,
  windowLength: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage, read_write> totals: array<Value>;

fn endOf(range: u32) -> u32 {
  return min((range + 1u) * parameters.rangeLength, parameters.count);
}
