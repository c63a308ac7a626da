// A quad for a reader that has no load of that size. Lanes past the row's end repeat its last sample.
// Imports common.
// Needs readSamples.
fn readQuad(y: i32, quad: i32) -> vec4f {
  return readSamples(y, min(4 * quad + vec4(0, 1, 2, 3), vec4(rowLength() - 1)));
}
