// A plan iterates on b over a power of two, since squares leave f32's range long before b does.
// Magnitudes are compared and scaled by their bits, which keeps subnormals and NaN.
// Imports f64.

// Makes every exponent positive, so that 0 can stand for that of zero.
const EXPONENT_BIAS = 256u;

var<workgroup> largestPair: array<atomic<u32>, 2>;

// Once in a kernel.
fn workgroupLargest(own: vec2u) -> vec2u {
  atomicMax(&largestPair[0], own.x);
  atomicMax(&largestPair[1], own.y);
  workgroupBarrier();
  return vec2u(atomicLoad(&largestPair[0]), atomicLoad(&largestPair[1]));
}

fn timesPowerOfTwo(bits: u32, exponent: i32) -> u32 {
  let magnitude = bits & 0x7fffffffu;
  if (magnitude == 0u || magnitude >= 0x7f800000u) {
    return bits;
  }
  return f64ToF32Bits(f64FromF32Bits(bits) + vec2u(0u, bitcast<u32>(exponent << 20u)));
}
