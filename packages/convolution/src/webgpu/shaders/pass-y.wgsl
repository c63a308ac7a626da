// Along y, from the image into the band's sums. It adds the terms whose rows are in the window, so a kernel
// taller than a binding takes one dispatch for each window.

@group(0) @binding(3) var<storage, read_write> sums: array<Sum>;

fn filterQuad(y: i32, quad: i32, item: i32) {
  var sum = Sum();
  if (step.continues != 0u) {
    sum = sums[item];
  }
  for (var j = 0; j < tapCount(step.y); j++) {
    let row = sourceIndex(step.y, y + j - step.y.before);
    if (row >= step.windowStart && row < step.windowEnd) {
      sum = addTerm(sum, taps[tapCount(step.x) + j], toSum(premultiply(readQuad(row, quad))));
    }
  }
  sums[item] = sum;
}
