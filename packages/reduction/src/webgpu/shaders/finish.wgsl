// What every last dispatch is given. It is one workgroup, and writes RESULT_WORDS words.
// Needs RESULT_WORDS.

@group(0) @binding(1) var<storage, read_write> result: array<u32, RESULT_WORDS>;

fn storeResult(words: vec4u) {
  for (var i = 0u; i < min(RESULT_WORDS, 4u); i++) {
    result[i] = words[i];
  }
}
