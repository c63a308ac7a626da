// What a step is given. Each strides over its work with a grid of one dimension.

struct Parameters {
  rowCount: u32,
  columnCount: u32,
  // Of matrix-rows.wgsl and matrix-pieces.wgsl.
  blockCount: u32,
  // Of wide-add.wgsl and wide-decide.wgsl.
  stage: u32,
  // Of combine.wgsl.
  formsDot: u32,
  productFactor: f32,
  uFactor: f32,
  vFactor: f32,
}

@group(0) @binding(0) var<uniform> parameters: Parameters;
