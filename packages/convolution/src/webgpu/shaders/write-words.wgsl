// Writes a buffer whose rows start anywhere. Narrow samples then share words with other invocations' samples.
// Imports common.
// Needs RESULT_BITS.

@group(0) @binding(3) var<storage, read_write> result: array<atomic<u32>>;

fn writeQuad(y: i32, quad: i32, values: vec4f) {
  const PER_WORD = 32u / RESULT_BITS;
  for (var lane = 0; lane < min(4, rowLength() - 4 * quad); lane++) {
    let index = parameters.resultOrigin + u32(y * rowLength() + 4 * quad + lane);
    let word = &result[index / PER_WORD];
    if (RESULT_BITS == 32u) {
      atomicStore(word, bitcast<u32>(values[lane]));
    } else {
      let shift = index % PER_WORD * RESULT_BITS;
      atomicAnd(word, insertBits(0xffffffffu, 0u, shift, RESULT_BITS));
      atomicOr(word, u32(values[lane]) << shift);
    }
  }
}
