// The first step along an axis reads elements.
// Imports strides.
// Needs reduceShare, Value.

alias Share = Strides;

fn walk(share: Share) {
  walkStrides(share);
}

fn reduceStrides(run: Strides) -> Value {
  return reduceShare(run);
}
