// How each sample type stores a quad.

alias QuadU8 = u32;
alias QuadU16 = vec2u;
alias QuadF32 = vec4f;

fn unpackU8(quad: QuadU8) -> vec4f {
  return vec4f((vec4(quad) >> vec4(0u, 8u, 16u, 24u)) & vec4(0xffu));
}

fn unpackU16(quad: QuadU16) -> vec4f {
  return vec4f((quad.xxyy >> vec4(0u, 16u, 0u, 16u)) & vec4(0xffffu));
}

fn unpackF32(quad: QuadF32) -> vec4f {
  return quad;
}

fn packU8(levels: vec4f) -> QuadU8 {
  return dot(vec4u(levels), vec4(1u) << vec4(0u, 8u, 16u, 24u));
}

fn packU16(levels: vec4f) -> QuadU16 {
  return vec2u(levels.xz) | (vec2u(levels.yw) << vec2(16u));
}

fn packF32(values: vec4f) -> QuadF32 {
  return values;
}
