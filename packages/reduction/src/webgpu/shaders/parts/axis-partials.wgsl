// The second step along an axis reads what the parts have left.
// Imports axis, strides.
// Needs combine, IDENTITY, Value.

alias Share = Strides;

fn walk(share: Share) {}

fn reduceStrides(run: Strides) -> Value {
  var total = IDENTITY;
  for (var k = run.first; k < run.end; k += run.step) {
    total = combine(total, partials[run.base + k * run.stride]);
  }
  return total;
}
