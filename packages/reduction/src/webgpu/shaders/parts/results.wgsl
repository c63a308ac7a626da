// Needs RESULT_WORDS, resultOf, Value.

@group(0) @binding(2) var<storage, read_write> result: array<u32>;

fn storeResult(place: u32, total: Value, start: u32) {
  let words = resultOf(total, start);
  for (var word = 0u; word < RESULT_WORDS; word++) { // unrolled
    result[place * RESULT_WORDS + word] = words[word];
  }
}
