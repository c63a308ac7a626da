// Along x, from the band's sums into the result.
// Imports common, pass.
// Needs addTerm, CHANNELS, fromSum, KEEPS_ALPHA, Number, Sum, writeQuad.

@group(0) @binding(2) var<storage> sums: array<Sum>;

fn sumAt(rowStart: i32, sample: i32) -> Number {
  return select(sums[rowStart + (max(sample, 0) >> 2u)][sample & 3], Number(), sample < 0);
}

// The four samples from `first` on.
fn quadFrom(rowStart: i32, first: i32) -> Sum {
  var at = first + vec4(0, 1, 2, 3);
  if (first < 0 || first + 4 > rowLength()) {
    at = sourceSamples(first);
  } else if (CHANNELS == 4u) {
    return sums[rowStart + first / 4];
  }
  return Sum(sumAt(rowStart, at.x), sumAt(rowStart, at.y), sumAt(rowStart, at.z), sumAt(rowStart, at.w));
}

fn filterQuad(y: i32, quad: i32, item: i32) {
  var sum = Sum();
  for (var j = 0; j < tapCount(parameters.x); j++) {
    sum = addTerm(sum, taps[j], quadFrom(item - quad, 4 * quad + (j - parameters.x.before) * i32(CHANNELS)));
  }
  if (KEEPS_ALPHA) {
    sum = withAlphas(sum, sums[item]);
  }
  writeQuad(y, quad, finish(fromSum(sum)));
}
