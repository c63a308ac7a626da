// For rows of whole quads, whose lengths and places then count quads.
// Imports quad.

alias Pack = vec4u;

fn visitPack(pack: Pack, number: u32) {
  visitQuad(pack, number * QUAD, 0u, QUAD);
}
