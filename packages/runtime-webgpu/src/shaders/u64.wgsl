// 64-bit integers as vec2u(low, high). Addition and subtraction also serve two's complement.

fn add64(a: vec2u, b: vec2u) -> vec2u {
  let low = a.x + b.x;
  return vec2u(low, a.y + b.y + u32(low < a.x));
}

fn subtract64(a: vec2u, b: vec2u) -> vec2u {
  return vec2u(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn less64(a: vec2u, b: vec2u) -> bool {
  return (a.y < b.y) | ((a.y == b.y) & (a.x < b.x));
}

fn signExtend64(value: i32) -> vec2u {
  return bitcast<vec2u>(vec2i(value, value >> 31u));
}

// Shifts take counts below 64. WGSL shifts modulo 32, so the bits that cross words move in two steps.
fn shiftLeft64(value: vec2u, count: u32) -> vec2u {
  let bits = count & 31u;
  let near = vec2u(value.x << bits, (value.y << bits) | ((value.x >> 1u) >> (31u - bits)));
  return select(near, vec2u(0u, near.x), count >= 32u);
}

fn shiftRight64(value: vec2u, count: u32) -> vec2u {
  let bits = count & 31u;
  let near = vec2u((value.x >> bits) | ((value.y << 1u) << (31u - bits)), value.y >> bits);
  return select(near, vec2u(near.y, 0u), count >= 32u);
}

fn leadingZeros64(value: vec2u) -> u32 {
  return select(countLeadingZeros(value.y), 32u + countLeadingZeros(value.x), value.y == 0u);
}

// The whole product of two words.
fn multiplyWide(a: u32, b: u32) -> vec2u {
  let aHalves = vec2u(a & 0xffffu, a >> 16u);
  let bHalves = vec2u(b & 0xffffu, b >> 16u);
  let first = aHalves.y * bHalves.x + ((aHalves.x * bHalves.x) >> 16u);
  let second = aHalves.x * bHalves.y + (first & 0xffffu);
  return vec2u(a * b, aHalves.y * bHalves.y + (first >> 16u) + (second >> 16u));
}

// The whole product, low word first.
fn multiplyWide64(a: vec2u, b: vec2u) -> vec4u {
  let low = multiplyWide(a.x, b.x);
  let first = add64(multiplyWide(a.x, b.y), vec2u(low.y, 0u));
  let second = add64(multiplyWide(a.y, b.x), vec2u(first.x, 0u));
  return vec4u(low.x, second.x, add64(add64(multiplyWide(a.y, b.y), vec2u(first.y, 0u)), vec2u(second.y, 0u)));
}
