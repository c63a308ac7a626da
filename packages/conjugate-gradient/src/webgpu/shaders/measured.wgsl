// For the kernels that read what measure.wgsl left.

@group(0) @binding(5) var<storage> parts: array<u32, MAX_WORKGROUPS>;

fn measuredBits(rank: u32) -> u32 {
  var own = 0u;
  for (var part = rank; part < MAX_WORKGROUPS; part += WORKGROUP_SIZE) {
    own = max(own, parts[part]);
  }
  return workgroupLargest(own);
}
