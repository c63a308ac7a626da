struct Parameters {
  // Of a chunk; or in the last step, of the whole input.
  count: u32,
  // Of the chunk's first element, within the whole input.
  firstIndex: u32,
  // The slot of the chunk's first workgroup, within the partial results.
  firstPartial: u32,
  // Of the last step.
  partialCount: u32,
  ddof: u32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
