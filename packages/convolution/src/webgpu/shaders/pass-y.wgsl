// Along y, from the image into the band's sums. It adds the terms whose rows are in the window, so a kernel
// taller than a binding takes one dispatch for each window.
// Imports common, pass.
// Needs addTerm, KEEPS_ALPHA, readQuad, Sum, toSum.

@group(0) @binding(3) var<storage, read_write> sums: array<Sum>;

fn filterQuad(y: i32, quad: i32, item: i32) {
  var sum = Sum();
  if (parameters.continues != 0u) {
    sum = sums[item];
  }
  // A kept alpha comes from the one window that holds its own row, and the later ones hand it on.
  var own = sum;
  if (KEEPS_ALPHA && y >= parameters.windowStart && y < parameters.windowEnd) {
    own = toSum(readQuad(y, quad));
  }
  for (var j = 0; j < tapCount(parameters.y); j++) {
    let row = sourceIndex(parameters.y, y + j - parameters.y.before);
    if (row >= parameters.windowStart && row < parameters.windowEnd) {
      sum = addTerm(sum, taps[tapCount(parameters.x) + j], toSum(premultiply(readQuad(row, quad))));
    }
  }
  if (KEEPS_ALPHA) {
    sum = withAlphas(sum, own);
  }
  sums[item] = sum;
}
