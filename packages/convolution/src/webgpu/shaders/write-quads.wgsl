// Writes a buffer whose rows are whole quads, one store for each.
// Imports common.
// Needs pack, ResultQuad.

@group(0) @binding(3) var<storage, read_write> result: array<ResultQuad>;

fn writeQuad(y: i32, quad: i32, values: vec4f) {
  result[quadAfter(parameters.resultOrigin, y, quad)] = pack(values);
}
