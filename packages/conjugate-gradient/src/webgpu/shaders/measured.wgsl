// For the kernels that read the parts that measure.wgsl or its like left.
// Imports magnitudes.
// Needs MAX_WORKGROUPS, SLACK_EXPONENT, WORKGROUP_SIZE.

@group(0) @binding(5) var<storage> parts: array<vec2u, MAX_WORKGROUPS>;

fn largestParts(rank: u32) -> vec2u {
  var own = vec2u();
  for (var part = rank; part < MAX_WORKGROUPS; part += WORKGROUP_SIZE) {
    own = max(own, parts[part]);
  }
  return workgroupLargest(own);
}

fn measuredExponents(rank: u32) -> vec2i {
  return vec2i(largestParts(rank)) - i32(EXPONENT_BIAS);
}

// By how many powers of two large rows have inflated b: 33 for a penalty of 1e10. A few do not count.
fn excessOf(exponents: vec2i) -> i32 {
  let excess = exponents.x - exponents.y;
  return select(0, excess, excess > i32(SLACK_EXPONENT));
}

// What b is divided by. The residual starts in the large rows and ends in the others, so 1 lies midway.
fn unitOf(exponents: vec2i) -> i32 {
  return exponents.x - excessOf(exponents) / 2;
}
