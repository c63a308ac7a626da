// For collect-best.wgsl, where its values are those of take-ranges.wgsl.

@group(0) @binding(6) var<storage> candidateIndices: array<u32>;

fn indexOf(place: u32) -> u32 {
  return candidateIndices[place];
}
