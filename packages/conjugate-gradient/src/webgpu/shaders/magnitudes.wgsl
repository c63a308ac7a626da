// A plan iterates on b over a power of two, since squares leave f32's range long before b does.
// Magnitudes are compared and scaled by their bits, which keeps subnormals and NaN.

var<workgroup> largestBits: atomic<u32>;

// Once in a kernel.
fn workgroupLargest(own: u32) -> u32 {
  atomicMax(&largestBits, own);
  workgroupBarrier();
  return atomicLoad(&largestBits);
}

// Within 23 of the true one for a subnormal.
fn exponentOf(bits: u32) -> i32 {
  return i32(bits >> 23u) - 127;
}

fn timesPowerOfTwo(bits: u32, exponent: i32) -> u32 {
  let magnitude = bits & 0x7fffffffu;
  if (magnitude == 0u || magnitude >= 0x7f800000u) {
    return bits;
  }
  return f64ToF32Bits(f64FromF32Bits(bits) + vec2u(0u, bitcast<u32>(exponent << 20u)));
}
