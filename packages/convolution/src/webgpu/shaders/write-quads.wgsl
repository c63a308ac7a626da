// Writes a buffer whose rows are whole quads, one store for each.

@group(0) @binding(3) var<storage, read_write> result: array<ResultQuad>;

fn writeQuad(y: i32, quad: i32, values: vec4f) {
  result[(step.resultOrigin + u32(y * rowLength())) / 4u + u32(quad)] = pack(values);
}
