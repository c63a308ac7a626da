// Turns each count into the three words of an indirect dispatch that covers that many elements.

struct Parameters {
  length: u32,
  // 1 if the counts are the differences of offsets.
  areOffsets: u32,
  elementsPerWorkgroup: u32,
  maxWorkgroupsPerDimension: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
@group(0) @binding(1) var<storage> counts: array<u32>;
@group(0) @binding(2) var<storage, read_write> dispatches: array<array<u32, 3>>;

fn divideUp(a: u32, b: u32) -> u32 {
  return a / b + u32(a % b != 0u);
}

fn visit(index: u32) {
  let count = counts[index + parameters.areOffsets] - parameters.areOffsets * counts[index];
  let workgroups = divideUp(count, parameters.elementsPerWorkgroup);
  let rows = max(1u, divideUp(workgroups, parameters.maxWorkgroupsPerDimension));
  dispatches[index] = array(divideUp(workgroups, rows), rows, 1u);
}
