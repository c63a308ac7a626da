// Needs IS_WIDE, visit.

const QUAD = select(4u, 2u, IS_WIDE);

// Visits the elements in 16 bytes, but only those of the `count` from number `start` on. `start` may have wrapped.
fn visitQuad(quad: vec4u, firstIndex: u32, start: u32, count: u32) {
  for (var i = 0u; i < QUAD; i++) {
    if (i - start < count) {
      visit(select(vec2u(quad[i], 0u), select(quad.xy, quad.zw, i == 1u), IS_WIDE), vec2u(), firstIndex + i);
    }
  }
}
